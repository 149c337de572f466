import {type ReactNode, useState} from 'react';
import type {Workflow} from '../../../zero-schema/automation/workflow/rows.ts';
import {saveWorkflow} from '../../../zero-schema/automation/workflow/verbs.ts';
import {
  type Constraint,
  type Goal,
  METRIC_NAMES,
  METRICS,
  type PlanStep,
  STEP_MODES,
} from '../../../zero-schema/automation/workflow/workflow.ts';
import {bundlesOf} from '../../../zero-schema/packs.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Choice, SelectField, TextField} from '../../core/widgets/field.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useViewState} from '../../sheets/records/view-state.ts';
import {ConstraintFields, useFilterWords} from './constraint-fields.tsx';
import {inAMonth} from './dates.ts';
import {MODE_NAMES} from './plan-card.tsx';

type ListProps<Item> = {
  title: string;
  noun: string;
  items: Item[];
  fresh(): Item;
  onChange(items: Item[]): void;
  children(item: Item, change: (fields: Partial<Item>) => void): ReactNode;
};

function EditedList<Item>({title, noun, items, fresh, onChange, children}: ListProps<Item>): ReactNode {
  return (
    <section className="stack" aria-label={title}>
      <h3>{title}</h3>
      {items.map((item, index) => (
        <div key={index} className="row wrap fields">
          {children(item, fields => onChange(items.with(index, {...item, ...fields})))}
          <Button
            look="quiet"
            disabled={index === 0}
            onClick={() => onChange(items.toSpliced(index, 1).toSpliced(index - 1, 0, item))}
          >
            Move up
          </Button>
          <Button look="quiet" onClick={() => onChange(items.toSpliced(index, 1))}>
            Remove
          </Button>
        </div>
      ))}
      <div>
        <Button onClick={() => onChange([...items, fresh()])}>Add a {noun}</Button>
      </div>
    </section>
  );
}

const MODES = STEP_MODES.map(value => ({value, label: MODE_NAMES[value]}));

export function PlanForm({workflow}: {workflow: Workflow}): ReactNode {
  const {columns, packs, bundle} = useSheet();
  const [{filter}] = useViewState();
  const {act} = useVerbs();
  const filterWords = useFilterWords();
  const [draft, setDraft] = useState<Partial<Pick<Workflow, 'goals' | 'constraints' | 'steps'>>>({});
  const {goals, constraints, steps} = {...workflow, ...draft};
  const columnId = goals[0]?.columnId ?? columns[0]?.id ?? '';
  async function approve(): Promise<void> {
    if ((await act(saveWorkflow, {sheetId: workflow.id, ...draft})) !== undefined) setDraft({});
  }
  return (
    <>
      <EditedList<Goal>
        title="Goals, the primary one first"
        noun="goal"
        items={goals}
        onChange={goals => setDraft({...draft, goals})}
        fresh={() => ({metric: 'freshness', columnId, target: 90, by: inAMonth()})}
      >
        {(goal, change) => (
          <>
            <SelectField
              label="Metric"
              value={goal.metric}
              options={METRICS.map(value => ({value, label: METRIC_NAMES[value]}))}
              onChange={metric => change({metric})}
            />
            <SelectField
              label="Column"
              value={goal.columnId}
              options={columns.map(({id, name}) => ({value: id, label: name}))}
              onChange={columnId => change({columnId})}
            />
            <TextField
              label={goal.metric === 'cost' ? 'Target, credits' : 'Target, %'}
              type="number"
              min={0}
              value={goal.target}
              onChange={event => change({target: Number(event.target.value)})}
            />
            <TextField label="By" type="date" value={goal.by} onChange={event => change({by: event.target.value})} />
          </>
        )}
      </EditedList>
      <EditedList<Constraint>
        title="Constraints"
        noun="constraint"
        items={constraints}
        onChange={constraints => setDraft({...draft, constraints})}
        fresh={() => ({kind: 'choice', text: ''})}
      >
        {(constraint, change) => <ConstraintFields constraint={constraint} change={change} />}
      </EditedList>
      <EditedList<PlanStep>
        title="Steps, in order"
        noun="step"
        items={steps}
        onChange={steps => setDraft({...draft, steps})}
        fresh={() => ({
          id: `step-${Date.now().toString(36)}`,
          bundleKey: bundle.key,
          filter: [],
          mode: 'fill',
          olderThanDays: 30,
          enabled: true,
        })}
      >
        {(step, change) => (
          <>
            <Choice checked={step.enabled} onChange={event => change({enabled: event.target.checked})}>
              On
            </Choice>
            <SelectField
              label="Pack or prompt"
              value={step.bundleKey}
              options={bundlesOf(packs).map(({key, name}) => ({value: key, label: name}))}
              onChange={bundleKey => change({bundleKey})}
            />
            <SelectField label="Does" value={step.mode} options={MODES} onChange={mode => change({mode})} />
            {step.mode !== 'fill' && (
              <TextField
                label="Older than, days"
                type="number"
                min={0}
                value={step.olderThanDays}
                onChange={event => change({olderThanDays: Number(event.target.value)})}
              />
            )}
            <SelectField
              label="On rows"
              value={step.filter.length > 0 ? 'own' : 'all'}
              options={[
                {value: 'all', label: 'All'},
                ...(step.filter.length > 0 ? [{value: 'own', label: filterWords(step.filter)}] : []),
                ...(filter.length > 0 ? [{value: 'sheet', label: `The sheet’s filter: ${filterWords(filter)}`}] : []),
              ]}
              onChange={rows => change({filter: rows === 'all' ? [] : filter})}
            />
          </>
        )}
      </EditedList>
      <p className="muted">To keep a step to some rows, filter the records first and then open Workflow.</p>
      {Object.keys(draft).length > 0 && (
        <div className="row unsaved">
          <Button look="primary" onClick={approve}>
            Approve the changes
          </Button>
          <Button onClick={() => setDraft({})}>Discard them</Button>
        </div>
      )}
    </>
  );
}
