import {type ReactNode, useState} from 'react';
import {Link} from 'wouter';
import {CATALOGUE} from '../../../zero-schema/catalogue.ts';
import {stepCredits, stepLabel} from '../../../zero-schema/enrich/fires/chain.ts';
import {SETUP_WORDS, setupNeed} from '../../../zero-schema/enrich/fires/readiness.ts';
import {previewFire} from '../../../zero-schema/enrich/fires/verbs.ts';
import {storePack} from '../../../zero-schema/enrich/packs/verbs.ts';
import type {Step} from '../../../zero-schema/sheets/targets/pack.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Problem} from '../../core/widgets/field.tsx';
import {costWords} from '../../core/widgets/format.ts';
import {tell} from '../../core/widgets/toasts.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {settingsLink} from '../connectors/settings-link.ts';
import {withStep} from '../packs/drafts.ts';
import {ParamFields} from '../packs/param-fields.tsx';
import {useSettled} from '../packs/use-settled.ts';
import type {PackRow} from './pack-row.ts';
import {RequestParts} from './request-text.tsx';
import {useRowActions} from './use-row-actions.ts';

/** The request that a step would send. Its templates can be changed for one fire, or saved back to the pack. */
export function RequestPreview({at, step}: {at: PackRow; step: Step}): ReactNode {
  const {sheet, setup, view, readOnly} = useSheet();
  const {fire} = useRowActions();
  const {act} = useVerbs();
  const [params, setParams] = useState<Step['params']>();
  const [showsAll, setShowsAll] = useState(false);
  const aim = {recordId: at.row.id, packKey: at.pack.key, stepId: step.id, params: useSettled(params)};
  const need = setupNeed(step.connector, setup);
  const {result: preview, problem} = useRead(previewFire, aim, [at.row.record.cells, step, need]);
  const canOverride = step.connector !== 'model' && CATALOGUE[step.connector].params.length > 0;
  const label = stepLabel(step);

  function send(): void {
    view.goTo(at.row.id);
    fire(at, step, params);
  }
  async function save(changed: Step['params']): Promise<void> {
    const pack = withStep(at.pack, {...step, params: changed});
    if ((await act(storePack, {pack, sheetId: sheet.id})) === undefined) return;
    setParams(undefined);
    tell(`Saved to ${pack.name}, for every row.`);
  }
  // While templates are changed here, F must send what is on show.
  useCommands(
    [{label: 'Fire with these changes', group: 'In an open row', keys: ['f', 'shift+f'], disabled: !params, run: send}],
    {priority: 2},
  );

  const off = readOnly !== null;
  return (
    <form
      className="stack tight"
      onSubmit={event => {
        event.preventDefault();
        send();
      }}
    >
      <div className="row">
        <span className="grow">
          <strong>{label}</strong> will send this first. Cost: {costWords(preview?.credits ?? stepCredits(step))}.
        </span>
        {need && (
          <Link className="button" href={settingsLink(step.connector)}>
            {SETUP_WORDS[need].chip}
          </Link>
        )}
        <Button type="submit" disabled={off || !preview || (preview.problem !== null && aim.params === params)}>
          Fire {label}
        </Button>
      </div>
      {canOverride && (
        <>
          <ParamFields step={{...step, params: params ?? step.params}} brief={!showsAll} onChange={setParams} />
          <p className="row">
            <span className="muted grow">{params ? 'Changed for one fire.' : 'A change here is for one fire.'}</span>
            {params && (
              <>
                <button type="button" className="link" disabled={off} onClick={() => save(params)}>
                  Save to the pack
                </button>
                <button type="button" className="link" onClick={() => setParams(undefined)}>
                  Revert
                </button>
              </>
            )}
            <button type="button" className="link" onClick={() => setShowsAll(!showsAll)}>
              {showsAll ? 'Fewer' : 'More'} parameters
            </button>
          </p>
        </>
      )}
      <Problem>{problem}</Problem>
      {!preview && !problem && <p className="muted">Building the request…</p>}
      {[preview?.problem ?? [], preview?.warnings ?? []].flat().map(text => (
        <p key={text} className="problem">
          {text}
        </p>
      ))}
      {preview?.request && (
        <div className="wire stack tight">
          <strong>
            {preview.request.method} {preview.request.url}
          </strong>
          <RequestParts request={preview.request} />
        </div>
      )}
    </form>
  );
}
