import './updates.css';
import {type ReactNode, useState} from 'react';
import {Slot} from '../../core/shell/feature.tsx';
import {Button} from '../../core/widgets/button.tsx';
import {Problem} from '../../core/widgets/field.tsx';
import {useSettled} from '../../enrich/packs/use-settled.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useViewState} from '../../sheets/records/view-state.ts';
import {CheckControls, CheckProgress, MonthLater} from './check-controls.tsx';
import {ClosingList} from './closing-list.tsx';
import {UpdatesPlaceContext} from './place.ts';
import {Totals} from './totals.tsx';
import {type Chosen, UpdateFilters} from './update-filters.tsx';
import {UpdateList} from './update-list.tsx';
import {useBoard} from './use-board.ts';
import {useLatestCheck} from './use-check.ts';

const NEVER_CHECKED = (
  <div className="card padded stack">
    <h2>See what is new at these organisations</h2>
    <p className="muted">
      A check reads their news, looks for press coverage, and compares watched pages and filled facts with what they
      said before. It is free, and it changes no cell. Press <strong>Check now</strong>, or open{' '}
      <strong>Never checked</strong> to choose pages to watch and a schedule.
    </p>
  </div>
);

function Pages({page, pages, turn}: {page: number; pages: number; turn(page: number): void}): ReactNode {
  if (pages <= 1 && page === 1) return null;
  return (
    <div className="row">
      <Button disabled={page === 1} onClick={() => turn(page - 1)}>
        Previous
      </Button>
      <Button disabled={page >= pages} onClick={() => turn(page + 1)}>
        More organisations
      </Button>
      <span className="muted">
        Page {page} of {Math.max(page, pages)}
      </span>
    </div>
  );
}

export function UpdatesPage(): ReactNode {
  const {sheet} = useSheet();
  const [{filter}, setView] = useViewState();
  const check = useLatestCheck();
  const [chosen, setChosen] = useState<Chosen>({show: 'new', search: '', labels: [], each: 3, page: 1});
  const [currentId, setCurrentId] = useState<string>();
  const [closingId, setClosingId] = useState<string>();
  const {since, show, labels, each, page} = chosen;
  const search = useSettled(chosen.search);
  const live = useBoard({
    sheetId: sheet.id,
    filter,
    since,
    show: show === 'closing' ? 'new' : show,
    labels: labels.length > 0 ? labels : undefined,
    search,
    each,
    page,
  });
  const {board, groups} = live;
  const lines = groups.flatMap(({updates}) => updates);
  const current = lines.find(({id}) => id === currentId) ?? lines[0];
  const recordId = show === 'closing' ? closingId : current?.recordId;
  const isNarrowed = search !== '' || labels.length > 0;

  function choose(change: Partial<Chosen>): void {
    setChosen({...chosen, page: 1, ...change});
    setCurrentId(undefined);
  }

  function select(id: string): void {
    live.hold();
    setCurrentId(id);
  }

  function redraw(): void {
    live.refresh();
    setCurrentId(undefined);
  }

  return (
    <UpdatesPlaceContext value={{recordId, since: board?.since}}>
      <div className="bar updates-bar">
        <UpdateFilters chosen={chosen} board={board} choose={choose} />
        <span className="grow" />
        <CheckControls onStart={redraw} />
        <Slot name="sheetUpdatesToolbar" />
      </div>
      <CheckProgress />
      {live.isBehind && (
        <div className="banner">
          <span className="grow">A check has ended since this list was drawn.</span>
          <Button onClick={redraw}>Show what it found</Button>
        </div>
      )}
      <div className="updates">
        <section className="updates-main" aria-label="Updates">
          {sheet.isSample && <MonthLater />}
          {filter.length > 0 && (
            <p className="muted">
              Only the rows that pass the table’s filter.{' '}
              <button type="button" className="link" onClick={() => setView({filter: [], viewId: null})}>
                Show all rows
              </button>
            </p>
          )}
          <Problem>{live.problem}</Problem>
          {show === 'closing' && <ClosingList onChoose={setClosingId} />}
          {show !== 'closing' && board && (
            <>
              {!check && board.counts.all === 0
                ? NEVER_CHECKED
                : (check?.status !== 'running' || lines.length > 0) && (
                    <Totals board={board} onEarlier={() => choose({show: 'all'})} />
                  )}
              <UpdateList live={live} since={board.since} current={current} select={select} />
              {lines.length === 0 && isNarrowed && (
                <p className="muted">No update here matches the search and kinds.</p>
              )}
              {lines.length === 0 && !isNarrowed && show === 'kept' && (
                <p className="muted">Nothing was kept in this period.</p>
              )}
              <Pages page={page} pages={board.pages} turn={page => choose({page})} />
            </>
          )}
        </section>
        <div className="updates-side">
          <Slot name="sheetUpdatesSide" />
        </div>
      </div>
    </UpdatesPlaceContext>
  );
}
