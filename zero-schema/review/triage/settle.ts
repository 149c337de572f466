import {urlKey} from '../../core/links/url-key.ts';
import {patchRow} from '../../core/verbs/rows.ts';
import type {Scope} from '../../core/verbs/scope.ts';
import type {Finding, SheetRecord} from '../../schema.ts';
import {type Cell, type CellSource, cellLines, cellText, readCell} from '../../sheets/records/cell.ts';
import {sourceOf, writeCells} from '../../sheets/records/write-cell.ts';
import {listColumnIds} from '../../sheets/targets/lookups.ts';
import {cellHolds, holdersOf, isHolder} from './holders.ts';

/** Where an accepted value was found. */
export type Origin = Pick<CellSource, 'itemId' | 'fireId' | 'connector' | 'evidence'>;

function acceptedFrom(scope: Scope, origin?: Origin): CellSource {
  const {rule} = scope.actor;
  return {...sourceOf(scope, 'accepted'), ...origin, ...(rule && {rule})};
}

/** What an accepted value took the place of, which returns when it is withdrawn. */
export const beforeAccepting = (record: SheetRecord, columnId: string): Cell =>
  record.sources[columnId]?.replaced ?? {text: '', source: null};

/** The source of a single value that is being accepted. It keeps what a person or a file had put in the cell. */
export function acceptedOver(scope: Scope, record: SheetRecord, columnId: string, origin?: Origin): CellSource {
  const cell = readCell(record, columnId);
  const replaced = cell.source?.kind === 'accepted' ? beforeAccepting(record, columnId) : cell;
  return {...acceptedFrom(scope, origin), ...((replaced.text || replaced.source) && {replaced})};
}

export type Move = {finding: Finding; fields: Partial<Finding>; origin?: Origin};

const after = ({finding, fields}: Move): Finding => ({...finding, ...fields});

const holdsIn = (finding: Finding, columnId: string): boolean => isHolder(finding) && finding.columnId === columnId;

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
  const moving = new Set(moves.map(({finding}) => finding.id));
  const held = new Set(holders.filter(({id}) => !moving.has(id)).map(({value}) => value));

  const gains = moves.filter(move => holdsIn(after(move), columnId));
  const added = new Set<string>();
  for (const move of gains) {
    const wanted = after(move).value ?? '';
    const same = present.get(urlKey(wanted));
    const value = same ?? (isList ? cellLines(wanted).join(' ') : wanted);
    if (same === undefined) added.add(value);
    const isOwn = !added.has(value) && holders.every(holder => holder.value !== value || holder.wasThere);
    move.fields = {...move.fields, value, wasThere: isOwn};
    present.set(urlKey(value), value);
    held.add(value);
  }

  const leaving = holders.filter(({id, value, wasThere}) => moving.has(id) && !wasThere && !held.has(value));
  const withdrawn = new Set(leaving.map(({value}) => value));
  const staying = entries.filter(entry => !withdrawn.has(entry));
  const changed = added.size > 0 || staying.length < entries.length;
  // An imported value gains a source when it is confirmed, so that typing over it releases the decision.
  const earlier = record.sources[columnId];
  const isChecked = earlier?.rule !== undefined && !scope.actor.rule;
  if (!changed && (gains.length === 0 || (earlier && !isChecked))) return record;
  const text = changed ? [...(isList || added.size === 0 ? staying : []), ...added].join('\n') : before;
  if (!isList && !text) return writeCells(scope, record, [[columnId, beforeAccepting(record, columnId)]]);
  const origin = gains.at(-1)?.origin ?? (earlier?.evidence && {evidence: earlier.evidence});
  // A list is unchecked while any of its lines is.
  const rule = holders.find(holder => holder.rule && !moving.has(holder.id))?.rule;
  const source = isList
    ? {...acceptedFrom(scope, origin), ...(rule && {rule})}
    : acceptedOver(scope, record, columnId, origin);
  return writeCells(scope, record, [[columnId, {text, source}]]);
}

/** A model's response can fill several cells, which go when it is withdrawn. Typing over one leaves the rest. */
function furtherAnswers(opened: SheetRecord, record: SheetRecord, moves: readonly Move[]): [string, Cell][] {
  const withdrawn = moves.filter(move => isHolder(move.finding) && !isHolder(after(move))).map(({finding}) => finding);
  const ids = withdrawn
    .filter(({columnId, value}) => cellHolds(cellText(opened, columnId), value))
    .map(({itemId}) => itemId);
  return Object.entries(record.sources)
    .filter(([, {connector, itemId = ''}]) => connector === 'model' && ids.includes(itemId))
    .filter(([columnId]) => !withdrawn.some(finding => finding.columnId === columnId))
    .map(([columnId]) => [columnId, beforeAccepting(record, columnId)]);
}

/**
 * Changes decisions on a locked record, and the cells that they fill. A value is withdrawn only when no other
 * decision holds it. Cells are journalled first, so undo meets the decisions first and the cells can follow them.
 */
export async function settle(scope: Scope, opened: SheetRecord, moves: readonly Move[]): Promise<SheetRecord> {
  const sides = moves.flatMap(move => [move.finding, after(move)]);
  const columnIds = new Set(sides.flatMap(side => (isHolder(side) && side.columnId) || []));
  let record = opened;
  if (columnIds.size > 0) {
    const lists = await listColumnIds(scope, record.sheetId);
    for (const columnId of columnIds) record = await settleCell(scope, record, columnId, lists.has(columnId), moves);
  }
  record = await writeCells(scope, record, furtherAnswers(opened, record, moves));
  for (const {finding, fields} of moves) await patchRow(scope, 'findings', finding, fields);
  return record;
}
