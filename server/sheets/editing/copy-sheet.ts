import {randomId} from '../../../zero-schema/core/ids.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {getColumns, getSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {enqueue, PRIORITY} from '../../core/jobs/task.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {countRecords} from '../filters/follow-records.ts';
import {copyRecords} from './copy-records.ts';

/** Makes the copy and its columns at once, and leaves its records to a job, as an import does. */
export async function copySheet(
  scope: ServerScope,
  args: {sheetId: string; name?: string},
): Promise<{sheetId: string}> {
  const {tx, sql, actor} = scope;
  const original = await getSheet(scope, args.sheetId);
  if (original.status === 'importing') throw new Refusal('locked', 'Wait for the import to end, then duplicate.');
  if (original.kind !== 'list') throw new Refusal('invalid', 'A source pool cannot be duplicated, only a list.');
  const columns = await getColumns(scope, original.id);
  const columnIds = Object.fromEntries(columns.map(column => [column.id, randomId(8)]));
  const size = await countRecords(sql, original.id);

  const sheetId = randomId(10);
  const name = args.name ?? `${original.name.slice(0, 190).toWellFormed()} (copy)`;
  const targets = Object.entries(original.targets).flatMap(([key, id]) =>
    columnIds[id] ? [[key, columnIds[id]]] : [],
  );
  await tx.mutate.sheets.insert({
    ...original,
    id: sheetId,
    name,
    status: 'importing',
    importTotal: size,
    importDone: 0,
    nameColumnId: columnIds[original.nameColumnId ?? ''] ?? null,
    websiteColumnId: columnIds[original.websiteColumnId ?? ''] ?? null,
    targets: Object.fromEntries(targets),
    createdBy: actor.userId,
    createdAt: scope.now,
    archivedAt: null,
  });
  for (const column of columns) await tx.mutate.columns.insert({...column, id: columnIds[column.id] ?? '', sheetId});

  const job = {fromSheetId: original.id, sheetId, workspaceId: actor.workspaceId, userId: actor.userId, columnIds};
  await enqueue(sql, copyRecords, job, {priority: PRIORITY.click});
  scope.journal.sheetId = sheetId;
  scope.journal.summary = `duplicated ${original.name} as ${name}`;
  return {sheetId};
}
