import {useQuery} from '@rocicorp/zero/react';
import {type ReactNode, useState} from 'react';
import {queries} from '../../../zero-schema/queries.ts';
import {briefFor} from '../../../zero-schema/review/entity-pulse/brief.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {Button} from '../../core/widgets/button.tsx';
import {firstPack, type PackRow, packRow} from '../../enrich/fires/pack-row.ts';
import type {BlockProps} from '../../sheets/records/open-sheet.ts';
import type {OpenRow} from '../../sheets/records/row-view.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {Reader} from '../queue/reader.tsx';
import {categoryColumnId, openCategory} from './category.ts';
import {ClosedRun} from './closed-run.tsx';
import {ConnectorsPane} from './connectors-pane.tsx';
import {OpenRun} from './open-run.tsx';
import {RunControls} from './run-controls.tsx';
import {useTriageList} from './use-triage-list.ts';

const READ_AHEAD = 8;

function CategoryTabs({at}: {at: PackRow}): ReactNode {
  const {view, bundle} = useSheet();
  return (
    <div className="row grow pulse-tabs" role="tablist" aria-label="Categories">
      {bundle.packs.map(pack => {
        const state = at.row.states[pack.key];
        return (
          <button
            key={pack.key}
            type="button"
            className="tab clip"
            role="tab"
            title="[ and ] change the category"
            aria-selected={pack.key === at.pack.key}
            onClick={() => openCategory(view, at.row.id, pack)}
          >
            {pack.name} {state?.finalized ? '✓' : (state?.counts.pending ?? 0)}
          </button>
        );
      })}
    </div>
  );
}

function Category({at, open}: {at: PackRow; open: OpenRow}): ReactNode {
  const {view, sheet} = useSheet();
  const {row, pack, state} = at;
  const [runs] = useQuery(queries.triage.runs({recordId: row.id}));
  const [briefs] = useQuery(queries.entityPulse.briefs());
  const [earlierId, setEarlierId] = useState<string>();
  const earlier = runs.find(({id}) => id === earlierId && id !== state.runId);
  const run = earlier ?? runs.find(({id}) => id === state.runId);
  const isClosed = run !== undefined && run.closedAt !== null;
  const brief = briefFor(briefs, pack, sheet.id, run?.brief);
  const inspecting = open.tab !== 'page' && (open.tab ?? open.stepId) !== undefined;
  const showReader = (): void => view.open.set({recordId: row.id, packKey: pack.key});
  const list = useTriageList(at, () => inspecting && showReader());
  const {shown, selected} = list;
  const next = selected ? shown.indexOf(selected) + 1 : 0;

  return (
    <>
      <section className="card pulse-card" aria-label={pack.name}>
        <div className="row pulse-strip">
          <CategoryTabs at={at} />
          <RunControls recordId={row.id} pack={pack} state={state} shownRunId={run?.id} onOpen={setEarlierId} />
        </div>
        {isClosed ? (
          <ClosedRun at={at} run={run} list={list}>
            {earlier && <Button onClick={() => setEarlierId(undefined)}>Back to the current run</Button>}
          </ClosedRun>
        ) : (
          <OpenRun at={at} run={run} list={list} brief={brief}>
            <Button
              look={inspecting ? 'active' : 'quiet'}
              aria-pressed={inspecting}
              onClick={() => (inspecting ? showReader() : view.open.set({...open, tab: 'receipt'}))}
            >
              Connectors
            </Button>
          </OpenRun>
        )}
      </section>
      {selected && !inspecting ? (
        <Reader item={selected} brief={brief.text} upcoming={shown.slice(next, next + READ_AHEAD).map(({id}) => id)} />
      ) : (
        <ConnectorsPane at={at} open={open} />
      )}
    </>
  );
}

export function StoriesBlock({row, open}: BlockProps): ReactNode {
  const sheet = useSheet();
  const {view, bundle} = sheet;
  const pack = bundle.packs.find(({key}) => key === open.packKey) ?? firstPack(sheet);
  const cursor = {recordId: row.id, columnId: categoryColumnId(pack)};
  function close(): void {
    view.open.set(null);
    view.goTo(row.id, cursor.columnId);
  }
  useCommands([{label: 'Close the row', group: 'In an open row', keys: ['escape'], run: close}], {priority: 1});
  return (
    // Keys act on the cursor's row, so working in the block with a pointer brings the cursor here.
    <div className="pulse" onPointerDownCapture={() => view.cursor.set(cursor)}>
      <Category key={`${row.id} ${pack.key}`} at={packRow(sheet, pack, row)} open={open} />
    </div>
  );
}
