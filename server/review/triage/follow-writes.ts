import {patchRow} from '../../../zero-schema/core/verbs/rows.ts';
import {type Change, touchPack} from '../../../zero-schema/core/verbs/scope.ts';
import {releaseWithdrawn} from '../../../zero-schema/review/triage/decide.ts';
import {cellHolds} from '../../../zero-schema/review/triage/holders.ts';
import {type Finding, zql} from '../../../zero-schema/schema.ts';
import {type Cell, cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {getRecord} from '../../../zero-schema/sheets/records/lookups.ts';
import {loadRecords} from '../../../zero-schema/sheets/records/record-batch.ts';
import {isRespelling, respelt} from '../../../zero-schema/sheets/records/respelling.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {refreshTouched} from '../../enrich/fires/cell-status.ts';

/** A cleaned value is still its finding's. This is not journalled, since undoing the cleaning comes here again. */
async function followSpelling(scope: ServerScope, finding: Finding, changes: readonly Change[]): Promise<Finding> {
  let {value} = finding;
  for (const [before, after] of changes.map(change => [change.before as Cell, change.after as Cell] as const))
    if (value !== null && isRespelling(before, after)) value = respelt(value, before, after);
  if (value !== finding.value) await scope.tx.mutate.findings.update({id: finding.id, value});
  return {...finding, value};
}

/** However a value left its cell, its finding goes back to pending, in the same event. */
async function followCells(scope: ServerScope): Promise<void> {
  const cells = scope.journal.changes.filter(({target}) => target === 'cell');
  if (cells.length === 0) return;
  const written = Map.groupBy(cells, ({rowId, columnId}) => `${rowId} ${columnId}`);
  const recordIds = [...new Set(cells.map(({rowId}) => rowId))];
  const accepted = await scope.tx.run(zql.findings.where('recordId', 'IN', recordIds).where('state', 'canonical'));
  const holders = Map.groupBy(
    accepted.filter(({recordId, columnId}) => written.has(`${recordId} ${columnId}`)),
    ({recordId}) => recordId,
  );
  if (holders.size === 0) return;
  for (const record of (await loadRecords(scope, [...holders.keys()])).values()) {
    const held: Finding[] = [];
    for (const finding of holders.get(record.id) ?? [])
      held.push(await followSpelling(scope, finding, written.get(`${record.id} ${finding.columnId}`) ?? []));
    await releaseWithdrawn(scope, record, held);
  }
}

/** Where both records had found a link, the survivor's finding gains the alias's note and, if it has none, its decision. */
async function shareDecisions(scope: ServerScope, aliasId: string, survivorId: string): Promise<void> {
  const both = await scope.tx.run(zql.findings.where('recordId', 'IN', [aliasId, survivorId]));
  const survivor = await getRecord(scope, survivorId);
  for (const pair of Map.groupBy(both, ({packKey, key}) => `${packKey} ${key}`).values()) {
    const [theirs, own] = [aliasId, survivorId].map(id => pair.find(({recordId}) => recordId === id));
    if (!theirs || !own) continue;
    const {state, decidedBy, decidedAt, rule, eventId, columnId, value, reason, bucket, wasThere, note} = theirs;
    const fits = state !== 'canonical' || cellHolds(cellText(survivor, columnId), value);
    const fields: Partial<Finding> = {
      ...(own.state === 'pending' &&
        state !== 'pending' &&
        fits && {state, decidedBy, decidedAt, rule, eventId, columnId, value, reason, bucket, wasThere}),
      ...(note && !own.note?.includes(note) && {note: own.note ? `${own.note} · ${note}` : note}),
    };
    if (Object.keys(fields).length > 0) await patchRow(scope, 'findings', own, fields);
  }
}

/** An alias's findings go to the record that it was merged into, and come back when it is its own again. */
async function followMerges(scope: ServerScope): Promise<void> {
  const merges = scope.journal.changes.filter(
    ({target, before, after}) => target === 'records' && before.mergedInto !== after.mergedInto,
  );
  if (merges.length === 0) return;
  const ids = merges.flatMap(({rowId, before}) => (before.mergedInto ? [rowId, String(before.mergedInto)] : rowId));
  const survivors = await scope.sql<
    {id: string}[]
  >`select survivor_of(id) as id from records where id = any(${ids}::text[])`;
  const all = [...new Set([...ids, ...survivors.flatMap(({id}) => id ?? [])])];
  await scope.lock('records', all);
  const carried = await scope.sql<
    {record_id: string; pack_key: string}[]
  >`select * from carry_findings(${all}::text[])`;
  for (const each of carried) touchPack(scope, each.record_id, each.pack_key);
  for (const {rowId, after} of merges)
    if (after.mergedInto) await shareDecisions(scope, rowId, String(after.mergedInto));
}

/** Keeps findings in step with cells and merges, whichever verb or job wrote them. */
export async function followWrites(scope: ServerScope): Promise<void> {
  await followMerges(scope);
  await followCells(scope);
  await refreshTouched(scope);
}
