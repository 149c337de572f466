import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {ResultOf} from '../../../zero-schema/core/verbs/verb.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {getColumns, openSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import type {promote} from '../../../zero-schema/sheets/versions/verbs.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {refuseDuringLongWrite} from '../history/long-write.ts';

export async function saveVersion(
  scope: ServerScope,
  {sheetId, name}: {sheetId: string; name: string},
): Promise<ResultOf<typeof promote>> {
  const {tx, sql, actor} = scope;
  await openSheet(scope, sheetId);
  await refuseDuringLongWrite(sql, sheetId);
  // Not the sheet's row lock, for which colleagues' work would wait while a large sheet is copied.
  await sql`select pg_advisory_xact_lock(hashtextextended(${`promote ${sheetId}`}, 0))`;
  const earlier = await tx.run(zql.versions.where('sheetId', sheetId));
  if (earlier.some(version => version.name.toLowerCase() === name.toLowerCase())) {
    throw new Refusal('conflict', `This sheet already has a version called “${name}”.`);
  }
  const versionId = scope.newId();
  const number = earlier.length + 1;
  // One statement, so the version is the sheet at one moment whatever others are typing.
  const {count: recordCount} = await sql`
    insert into version_records (version_id, record_id, position, cells, sources)
    select ${versionId}, id, position, cells, sources from records where sheet_id = ${sheetId} and archived_at is null`;
  const columns = await getColumns(scope, sheetId);
  await tx.mutate.versions.insert({
    id: versionId,
    workspaceId: actor.workspaceId,
    sheetId,
    number,
    name,
    columns: columns.map(({id, name, type, position, options}) => ({id, name, type, position, options})),
    recordCount,
    createdBy: actor.userId,
    createdAt: scope.now,
  });
  scope.journal.summary = `promoted the sheet as version ${number}, ${name}`;
  return {versionId, number, recordCount};
}
