import {ArrowDown, ArrowUp, Trash2} from 'lucide-react';
import type {ReactNode} from 'react';
import {CATALOGUE, CONNECTOR_IDS, canFind, isConnectorId} from '../../../zero-schema/catalogue.ts';
import {stepCredits, stepLabel} from '../../../zero-schema/enrich/fires/chain.ts';
import {FIELDS} from '../../../zero-schema/sheets/fields/fields.ts';
import type {Pack, Step} from '../../../zero-schema/sheets/targets/pack.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Chip} from '../../core/widgets/chip.tsx';
import {Choice} from '../../core/widgets/field.tsx';
import {costWords} from '../../core/widgets/format.ts';
import {newStep, withStep} from './drafts.ts';
import {ParamFields} from './param-fields.tsx';

export type ChainEditorProps = {
  draft: Pack;
  stepId: string;
  onChange(draft: Pack): void;
  onSelect(stepId: string): void;
};

export function ChainEditor({draft, stepId, onChange, onSelect}: ChainEditorProps): ReactNode {
  const {steps, want} = draft;
  const fitting = CONNECTOR_IDS.filter(id => id !== 'model' && canFind(id, FIELDS[want]));
  const without = (step: Step): Step[] => steps.filter(other => other !== step);
  const move = (step: Step, to: number): void => onChange({...draft, steps: without(step).toSpliced(to, 0, step)});
  function add(connector: string): void {
    if (!isConnectorId(connector)) return;
    const step = newStep(connector, steps);
    onChange({...draft, steps: [...steps, step]});
    onSelect(step.id);
  }

  return (
    <fieldset className="stack tight">
      <legend>
        Connectors <span className="muted">F tries the free ones in this order, then the paid ones</span>
      </legend>
      <ol className="card" aria-label="Chain">
        {steps.map((step, place) => {
          const label = stepLabel(step);
          return (
            <li key={step.id} className="pack-step stack tight" aria-current={step.id === stepId}>
              <div className="row">
                <button
                  type="button"
                  className="link pack-step-name grow clip"
                  aria-expanded={step.id === stepId}
                  onClick={() => onSelect(step.id)}
                >
                  <strong>{label}</strong>{' '}
                  <span className="muted">
                    {[costWords(stepCredits(step)), step.params.query, step.params.url].filter(Boolean).join(' · ')}
                  </span>
                </button>
                {!fitting.includes(step.connector) && <Chip tone="amber">Cannot look for this</Chip>}
                <Choice
                  checked={step.inChain}
                  onChange={event => onChange(withStep(draft, {...step, inChain: event.target.checked}))}
                >
                  In chain
                </Choice>
                <Button
                  look="quiet"
                  aria-label={`Move ${label} up`}
                  disabled={place === 0}
                  onClick={() => move(step, place - 1)}
                >
                  <ArrowUp size={14} />
                </Button>
                <Button
                  look="quiet"
                  aria-label={`Move ${label} down`}
                  disabled={place === steps.length - 1}
                  onClick={() => move(step, place + 1)}
                >
                  <ArrowDown size={14} />
                </Button>
                <Button
                  look="quiet"
                  aria-label={`Remove ${label}`}
                  disabled={steps.length === 1}
                  onClick={() => onChange({...draft, steps: without(step)})}
                >
                  <Trash2 size={14} />
                </Button>
              </div>
              {step.id === stepId && (
                <>
                  <p className="muted">{CATALOGUE[step.connector].description}</p>
                  <ParamFields step={step} onChange={params => onChange(withStep(draft, {...step, params}))} />
                </>
              )}
            </li>
          );
        })}
      </ol>
      <select className="input" aria-label="Add a connector" value="" onChange={event => add(event.target.value)}>
        <option value="">Add a connector…</option>
        {fitting.map(id => (
          <option key={id} value={id}>
            {CATALOGUE[id].label} ({costWords(CATALOGUE[id].credits)})
          </option>
        ))}
      </select>
    </fieldset>
  );
}
