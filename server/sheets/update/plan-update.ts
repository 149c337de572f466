import {randomId} from '../../../zero-schema/core/ids.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {NEW_COLUMN, SKIPPED_COLUMN} from '../../../zero-schema/sheets/update/preview.ts';
import type {Sql} from '../../core/database/sql.ts';
import {refuseUnseen} from '../../core/verbs/seen.ts';
import {COLUMN_ID_LENGTH} from '../import/settle-head.ts';
import type {Comparison} from './compare-file.ts';
import {type Difference, Doubts} from './compare-rows.ts';
import type {UpdateRequest} from './update-request.ts';

/** `overwrites` says that somebody has let the file replace the value that was decided there. */
export type CellWrite = {columnId: string; before: string; after: string; overwrites: boolean};

/** Changes that were being saved as the plan began have ids a little below the latest. */
const UNSAVED_CHANGES = 1000;

/** The plan knew of every change up to `knewUpTo`. */
export type UpdateStep = {knewUpTo?: number} & (
  | {kind: 'columns'; columns: {header: string; to: string}[]}
  | {kind: 'change'; recordId: string; cells: CellWrite[]}
  /** `recordId` is the withdrawn record that returns for it. */
  | {kind: 'add'; recordId?: string; cells: Record<string, string>}
);

function refuseOutgrownAnswers(doubts: Doubts, request: UpdateRequest): void {
  const {seen, overwrite, overwriteColumns, pairAll} = request;
  // A single answer names the very value or pair that it is for, so only these can reach what was not shown.
  if (!overwrite && pairAll === undefined && !Object.values(overwriteColumns).includes(true)) return;
  const now = `meet ${counted(doubts.conflicts, 'conflict')} and ${counted(doubts.likely, 'likely pair')}`;
  refuseUnseen(seen, doubts.mark, now);
}

/** A refusal may come after the last steps, so nothing is written before those. */
export async function* planUpdate(
  sql: Sql,
  comparison: Comparison,
  request: UpdateRequest,
): AsyncGenerator<UpdateStep[]> {
  const [{knewUpTo}] = await sql<[{knewUpTo: number}]>`
    select coalesce(max(id), 0)::float8 - ${UNSAVED_CHANGES} as "knewUpTo" from changes`;
  const {overwrite, overwriteColumns, overwriteCells} = request;
  const {mapping} = comparison;
  const columnIds = mapping.map(({to}) => (to === NEW_COLUMN ? randomId(COLUMN_ID_LENGTH) : to));
  const columns = mapping.flatMap(({header, to}, at) => (to === NEW_COLUMN ? {header, to: columnIds[at] ?? ''} : []));

  function writeOf({index, before, after, conflictId}: Difference): CellWrite[] {
    const columnId = columnIds[index] ?? '';
    const overwrites = !!conflictId && (overwriteCells[conflictId] ?? overwriteColumns[columnId] ?? overwrite);
    return conflictId && !overwrites ? [] : [{columnId, before, after, overwrites}];
  }
  const cellsOf = (row: string[]): Record<string, string> =>
    Object.fromEntries(columnIds.flatMap((id, at) => (id === SKIPPED_COLUMN || !row[at] ? [] : [[id, row[at]]])));

  if (columns.length > 0) yield [{kind: 'columns', columns}];
  const doubts = new Doubts();
  let added = 0;
  for await (const changes of comparison.changes) {
    doubts.add(changes);
    added += changes.added.length;
    yield changes.paired.flatMap(({record, differences}): UpdateStep[] => {
      const cells = differences.flatMap(writeOf);
      return cells.length > 0 ? [{kind: 'change', recordId: record.id, cells, knewUpTo}] : [];
    });
    yield changes.added.map(({row, withdrawnId}) => ({
      kind: 'add',
      recordId: withdrawnId,
      cells: cellsOf(row),
      knewUpTo,
    }));
  }
  const refusal = comparison.refusal(added);
  if (refusal) throw refusal;
  refuseOutgrownAnswers(doubts, request);
}
