import {urlKey} from '../../core/links/url-key.ts';
import {patchRow} from '../../core/verbs/rows.ts';
import type {Scope} from '../../core/verbs/scope.ts';
import type {SheetRecord, Triage} from '../../schema.ts';
import {type Cell, type CellSource, cellLines, cellText} from '../../sheets/records/cell.ts';
import {sourceOf, writeCells} from '../../sheets/records/write-cell.ts';
import {cellHolds, holdersOf, isHolder, listColumnIds} from './holders.ts';

/** Where an accepted value was found. */
export type Origin = Pick<CellSource, 'itemId' | 'fireId' | 'connector'>;

export type Move = {triage: Triage; fields: Partial<Triage>; origin?: Origin};

const after = ({triage, fields}: Move): Triage => ({...triage, ...fields});

const holdsIn = (triage: Triage, columnId: string): boolean => isHolder(triage) && triage.columnId === columnId;

/** Brings one cell into line with the moves, and notes on each the spelling of its value that the cell has. */
async function settleCell(
  scope: Scope,
  record: SheetRecord,
  columnId: string,
  isList: boolean,
  moves: readonly Move[],
): Promise<SheetRecord> {
  const before = cellText(record, columnId);
  const entries = isList ? cellLines(before) : [before].filter(text => text.trim());
  const present = new Map(entries.map(entry => [urlKey(entry), entry]));
  const holders = await holdersOf(scope, record.id, columnId);
  const moving = new Set(moves.map(({triage}) => triage.id));
  const held = new Set(holders.filter(({id}) => !moving.has(id)).map(({value}) => value));

  const gains = moves.filter(move => holdsIn(after(move), columnId));
  const added = new Set<string>();
  for (const move of gains) {
    const wanted = after(move).value ?? '';
    const same = present.get(urlKey(wanted));
    const value = same ?? (isList ? cellLines(wanted).join(' ') : wanted);
    if (same === undefined) added.add(value);
    if (after(move).isOpen) {
      const isOwn = !added.has(value) && holders.every(holder => holder.value !== value || holder.wasThere);
      move.fields = {...move.fields, value, wasThere: isOwn};
    }
    present.set(urlKey(value), value);
    held.add(value);
  }

  const leaving = holders.filter(({id, value, wasThere}) => moving.has(id) && !wasThere && !held.has(value));
  const withdrawn = new Set(leaving.map(({value}) => value));
  const staying = entries.filter(entry => !withdrawn.has(entry));
  const changed = added.size > 0 || staying.length < entries.length;
  // An imported value gains a source when it is confirmed, so that typing over it releases the decision.
  if (!changed && (gains.length === 0 || record.sources[columnId])) return record;
  const text = changed ? [...(isList || added.size === 0 ? staying : []), ...added].join('\n') : before;
  const source = text || isList ? {...sourceOf(scope, 'accepted'), ...gains.at(-1)?.origin} : null;
  return writeCells(scope, record, [[columnId, {text, source}]]);
}

/** A model's response can fill several cells, which go when it is withdrawn. Typing over one leaves the rest. */
function furtherAnswers(opened: SheetRecord, record: SheetRecord, moves: readonly Move[]): [string, Cell][] {
  const withdrawn = moves.filter(move => isHolder(move.triage) && !isHolder(after(move))).map(({triage}) => triage);
  const ids = withdrawn.filter(({columnId, value}) => cellHolds(cellText(opened, columnId), value)).map(({id}) => id);
  return Object.entries(record.sources)
    .filter(([, {connector, itemId = ''}]) => connector === 'model' && ids.includes(itemId))
    .filter(([columnId]) => !withdrawn.some(triage => triage.columnId === columnId))
    .map(([columnId]) => [columnId, {text: '', source: null}]);
}

/**
 * Changes decisions on a locked record, and the cells that they fill. A value is withdrawn only when no other
 * decision holds it. Cells are journalled first, so undo meets the decisions first and the cells can follow them.
 */
export async function settle(scope: Scope, opened: SheetRecord, moves: readonly Move[]): Promise<SheetRecord> {
  const sides = moves.flatMap(move => [move.triage, after(move)]);
  const columnIds = new Set(sides.flatMap(side => (isHolder(side) && side.columnId) || []));
  let record = opened;
  if (columnIds.size > 0) {
    const lists = await listColumnIds(scope, record.sheetId);
    for (const columnId of columnIds) record = await settleCell(scope, record, columnId, lists.has(columnId), moves);
  }
  record = await writeCells(scope, record, furtherAnswers(opened, record, moves));
  for (const {triage, fields} of moves) await patchRow(scope, 'triage', triage, fields);
  return record;
}
