import {type ReactNode, useState} from 'react';
import type {Brief} from '../../../zero-schema/review/entity-pulse/brief.ts';
import {isKept, summaryOf} from '../../../zero-schema/review/triage/items.ts';
import {refreshSummary} from '../../../zero-schema/review/triage/verbs.ts';
import {isLive} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import type {PackRow} from '../../enrich/fires/pack-row.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {BriefDialog} from './brief-dialog.tsx';
import {BulkMenu} from './bulk-menu.tsx';
import {type SummarisedRun, SummaryWords} from './summary-words.tsx';
import {TriageLines} from './triage-lines.tsx';
import {useFireBundle} from './use-fire-bundle.ts';
import type {TriageList} from './use-triage-list.ts';

const VIEWS = [
  ['all', 'All'],
  ['most_recent', 'Most recent'],
  ['most_relevant', 'Most relevant'],
  ['pending', 'Pending'],
  ['context', 'Context'],
] as const;

function Empty({at: {row, state}, list}: {at: PackRow; list: TriageList}): ReactNode {
  const {bundle, readOnly} = useSheet();
  const fire = useFireBundle();
  let words = 'Nothing is left in this view.';
  if (list.entries.length === 0) words = 'Nothing was found. Each connector’s receipt says why.';
  if (list.loading) words = 'Loading…';
  if (Object.values(state.chips).some(chip => isLive(chip.status))) words = 'Firing. Items appear as they are found.';
  return (
    <div className="centred review-list">
      <p className="muted">{state.runId ? words : 'This category has not been fired yet.'}</p>
      {!state.runId && (
        <Button hint="F" disabled={readOnly !== null} onClick={() => fire(row)}>
          Fire {bundle.name}
        </Button>
      )}
    </div>
  );
}

type Props = {at: PackRow; run: SummarisedRun | undefined; list: TriageList; brief: Brief; children: ReactNode};

/** The curated layer: summary and brief, views, bulk actions and the items. */
export function OpenRun({at, run, list, brief, children}: Props): ReactNode {
  const off = useSheet().readOnly !== null;
  const {act} = useVerbs();
  const [editingBrief, setEditingBrief] = useState(false);
  const {entries, view, setView} = list;
  const mayRefresh = !off && entries.some(isKept);
  const refresh = (): unknown => run && act(refreshSummary, {runId: run.id});
  const nextView = VIEWS[(VIEWS.findIndex(([name]) => name === view) + 1) % VIEWS.length]?.[0] ?? 'pending';
  const group = 'In an open row';
  useCommands(
    [
      {label: 'Next view', group, keys: ['v'], run: () => setView(nextView)},
      {label: 'Edit the brief', group, run: () => setEditingBrief(true)},
      {label: 'Refresh the summary from kept items', group, disabled: !mayRefresh, run: refresh},
    ],
    {priority: 1},
  );

  return (
    <>
      <div className="pulse-strip">
        <SummaryWords summary={summaryOf(run?.summaries ?? [], 'curated') ?? summaryOf(run?.summaries ?? [], 'raw')}>
          {mayRefresh && (
            <button type="button" className="link" title="Summarise the kept items" onClick={refresh}>
              Refresh summary
            </button>
          )}
          <button type="button" className="link" title={brief.text} onClick={() => setEditingBrief(true)}>
            {brief.text ? 'Brief' : 'No brief, so no relevance'}
          </button>
        </SummaryWords>
      </div>
      <div className="row pulse-strip">
        <fieldset className="segments" aria-label="View">
          {VIEWS.map(([name, label]) => (
            <button key={name} type="button" aria-pressed={name === view} onClick={() => setView(name)}>
              {label}
            </button>
          ))}
        </fieldset>
        <span className="grow" />
        {children}
        {run && <BulkMenu runId={run.id} pack={at.pack} entries={entries} />}
      </div>
      {list.shown.length > 0 ? <TriageLines at={at} list={list} /> : <Empty at={at} list={list} />}
      {editingBrief && <BriefDialog at={at} brief={brief} onClose={() => setEditingBrief(false)} />}
    </>
  );
}
