import {randomId} from '../../../zero-schema/core/ids.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {NEW_COLUMN, SKIPPED_COLUMN} from '../../../zero-schema/sheets/update/preview.ts';
import {refuseUnseen} from '../../core/verbs/seen.ts';
import {COLUMN_ID_LENGTH} from '../import/settle-head.ts';
import type {Comparison} from './compare-file.ts';
import {type Difference, markOfDoubts} from './compare-rows.ts';
import type {UpdateRequest} from './update-request.ts';

/** `overwrites` says that somebody has let the file replace the value that was decided there. */
export type CellWrite = {columnId: string; before: string; after: string; overwrites: boolean};

export type UpdateStep =
  | {kind: 'columns'; columns: {header: string; to: string}[]}
  | {kind: 'change'; recordId: string; cells: CellWrite[]}
  /** `recordId` is the withdrawn record that returns for it. */
  | {kind: 'add'; recordId?: string; cells: Record<string, string>};

function refuseOutgrownAnswers(comparison: Comparison, request: UpdateRequest): void {
  const {seen, overwrite, overwriteColumns, pairAll} = request;
  // A single answer names the very value or pair that it is for, so only these can reach what was not shown.
  if (!overwrite && pairAll === undefined && !Object.values(overwriteColumns).includes(true)) return;
  const conflicts = comparison.paired.flatMap(({differences}) => differences.filter(each => each.conflictId)).length;
  const now = `meet ${counted(conflicts, 'conflict')} and ${counted(comparison.likely.length, 'likely pair')}`;
  refuseUnseen(seen, markOfDoubts(comparison), now);
}

export function planUpdate(comparison: Comparison, request: UpdateRequest): UpdateStep[] {
  if (comparison.refusal) throw comparison.refusal;
  refuseOutgrownAnswers(comparison, request);
  const {overwrite, overwriteColumns, overwriteCells} = request;
  const {mapping, paired, added} = comparison;
  const columnIds = mapping.map(({to}) => (to === NEW_COLUMN ? randomId(COLUMN_ID_LENGTH) : to));
  const columns = mapping.flatMap(({header, to}, at) => (to === NEW_COLUMN ? {header, to: columnIds[at] ?? ''} : []));

  function writeOf({index, before, after, conflictId}: Difference): CellWrite[] {
    const columnId = columnIds[index] ?? '';
    const overwrites = !!conflictId && (overwriteCells[conflictId] ?? overwriteColumns[columnId] ?? overwrite);
    return conflictId && !overwrites ? [] : [{columnId, before, after, overwrites}];
  }
  const cellsOf = (row: string[]): Record<string, string> =>
    Object.fromEntries(columnIds.flatMap((id, at) => (id === SKIPPED_COLUMN || !row[at] ? [] : [[id, row[at]]])));

  return [
    ...(columns.length > 0 ? [{kind: 'columns', columns} as const] : []),
    ...paired.flatMap(({record, differences}): UpdateStep[] => {
      const cells = differences.flatMap(writeOf);
      return cells.length > 0 ? [{kind: 'change', recordId: record.id, cells}] : [];
    }),
    ...added.map(({row, withdrawn}): UpdateStep => ({kind: 'add', recordId: withdrawn?.id, cells: cellsOf(row)})),
  ];
}
