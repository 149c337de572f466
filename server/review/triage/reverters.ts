import {isDeepStrictEqual} from 'node:util';
import type {JsonObject} from '../../../zero-schema/core/json.ts';
import {findRow, patchRow} from '../../../zero-schema/core/verbs/rows.ts';
import type {Change, Journal} from '../../../zero-schema/core/verbs/scope.ts';
import {releaseWithdrawn} from '../../../zero-schema/review/triage/decide.ts';
import {cellHolds, holdersOf, isHolder} from '../../../zero-schema/review/triage/holders.ts';
import {settle} from '../../../zero-schema/review/triage/settle.ts';
import type {Finding, SheetRecord} from '../../../zero-schema/schema.ts';
import {type Cell, cellLines, cellText, isEntered} from '../../../zero-schema/sheets/records/cell.ts';
import {getRecord, getSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {sourceOf, writeCells} from '../../../zero-schema/sheets/records/write-cell.ts';
import {listColumnIds} from '../../../zero-schema/sheets/targets/lookups.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {type Reverter, type Reverters, revertCell} from '../../sheets/history/reverters.ts';

type Filled = {lists: ReadonlySet<string>; targets: ReadonlySet<string>};

const filledByScope = new WeakMap<Journal, Filled>();

/** The columns that decisions can fill. An event is on one sheet, so a large undo looks them up once. */
async function filledColumns(scope: ServerScope, recordId: string): Promise<Filled> {
  const known = filledByScope.get(scope.journal);
  if (known) return known;
  const sheet = await getSheet(scope, (await getRecord(scope, recordId)).sheetId);
  const filled = {lists: await listColumnIds(scope, sheet.id), targets: new Set(Object.values(sheet.targets))};
  filledByScope.set(scope.journal, filled);
  return filled;
}

/** Keeps one change a cell, ahead of the decisions, so that a redo finds them as an undo does. */
function gatherCell({changes}: Journal, recordId: string, columnId: string): void {
  const ofCell = changes.filter(
    each => each.target === 'cell' && each.rowId === recordId && each.columnId === columnId,
  );
  const [first, last] = [ofCell[0], ofCell.at(-1)];
  if (!first || !last) return;
  for (const each of ofCell) changes.splice(changes.lastIndexOf(each), 1);
  changes.unshift({...last, before: first.before});
}

/** In a list, the link follows the decision, whatever else the cell has gained. */
const revertFinding: Reverter = async (scope, {rowId, before, after}) => {
  const finding = await findRow(scope, 'findings', rowId);
  if (!finding) return false;
  const stands = ([field, value]: [string, unknown]): boolean =>
    ['wasThere', 'deferredAt', 'website'].includes(field) && 'state' in after
      ? true
      : isDeepStrictEqual((finding as JsonObject)[field], value);
  if (!Object.entries(after).every(stands)) return false;

  const fields = before as Partial<Finding>;
  const restored = {...finding, ...fields};
  const record = await getRecord(scope, finding.recordId);
  const {lists} = await filledColumns(scope, record.id);
  const columnIds = [finding, restored].flatMap(side => (isHolder(side) && side.columnId) || []);
  if (columnIds.some(id => lists.has(id))) {
    await settle(scope, record, [{finding, fields}]);
    for (const id of columnIds) gatherCell(scope.journal, record.id, id);
    return true;
  }
  // No cell change will follow to bring back a value that the decision had not written.
  const isLost =
    isHolder(restored) && restored.wasThere && !cellHolds(cellText(record, restored.columnId), restored.value);
  if (isLost) return false;
  await patchRow(scope, 'findings', finding, fields);
  return true;
};

/** The values whose decisions changed in the same event as a cell. Those links come back with their decisions. */
async function decidedWith({sql}: ServerScope, {rowId, columnId}: Change, eventId: string): Promise<Set<string>> {
  const rows = await sql<{value: string}[]>`
    select before->>'value' as value from changes
    where event_id = ${eventId} and record_id = ${rowId} and target = 'findings'
      and coalesce(before->>'columnId', ${columnId}) = ${columnId}`;
  return new Set(rows.map(({value}) => value));
}

async function revertList(scope: ServerScope, change: Change, record: SheetRecord, columnId: string): Promise<boolean> {
  const [before, after] = [change.before as Cell, change.after as Cell];
  const [was, became] = [new Set(cellLines(before.text)), new Set(cellLines(after.text))];
  const [added, removed] = [became.difference(was), was.difference(became)];
  const lines = new Set(cellLines(cellText(record, columnId)));
  if (after.source && isEntered(after.source.kind)) {
    const held = new Set((await holdersOf(scope, record.id, columnId)).map(({value}) => value));
    const decided = await decidedWith(scope, change, after.source.eventId);
    for (const link of added.difference(held)) lines.delete(link);
    for (const link of removed.difference(decided)) lines.add(link);
    const text = [...new Set([...was, ...lines])].filter(link => lines.has(link)).join('\n');
    if (text !== cellText(record, columnId)) {
      const exact = [...was].join('\n') === text ? before.text : text;
      await writeCells(scope, record, [[columnId, {text: exact, source: sourceOf(scope, 'typed')}]]);
      gatherCell(scope.journal, record.id, columnId);
    }
  }
  return added.isDisjointFrom(lines) && removed.isSubsetOf(lines);
}

/** A single value stays while a decision holds it, and comes back only with its decision. */
async function revertSingle(scope: ServerScope, change: Change, columnId: string): Promise<boolean> {
  const before = change.before as Cell;
  const holders = await holdersOf(scope, change.rowId, columnId);
  const origin = before.source?.itemId ? await findRow(scope, 'items', before.source.itemId) : undefined;
  const isOrphan = origin !== undefined && holders.length === 0 && before.text !== (change.after as Cell).text;
  const fits = !isOrphan && holders.every(({value}) => cellHolds(before.text, value));
  const reverted = fits && (await revertCell(scope, change));
  if (reverted) gatherCell(scope.journal, change.rowId, columnId);
  else await releaseWithdrawn(scope, await getRecord(scope, change.rowId), holders);
  return reverted;
}

const revertFilledCell: Reverter = async (scope, change) => {
  const {rowId, columnId} = change;
  const {lists, targets} = await filledColumns(scope, rowId);
  const kinds = [change.before, change.after].map(cell => (cell as Cell).source?.kind);
  if (columnId && lists.has(columnId) && (kinds[1] === 'accepted' || (isEntered(kinds[1]) && kinds[0] !== 'no-data'))) {
    return revertList(scope, change, await getRecord(scope, rowId), columnId);
  }
  const isFilled = columnId && (targets.has(columnId) || lists.has(columnId));
  return isFilled ? revertSingle(scope, change, columnId) : revertCell(scope, change);
};

export const triageReverters: Reverters = {findings: revertFinding, cell: revertFilledCell};
