import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {ResultOf} from '../../../zero-schema/core/verbs/verb.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {getColumns, openSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import type {promote} from '../../../zero-schema/sheets/versions/verbs.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {refuseDuringLongWrite} from '../history/long-write.ts';
import {copyVersion, lockVersions} from './copy-version.ts';

export async function saveVersion(
  scope: ServerScope,
  {sheetId, name}: {sheetId: string; name: string},
): Promise<ResultOf<typeof promote>> {
  const {tx, sql, actor} = scope;
  await openSheet(scope, sheetId);
  await lockVersions(sql, sheetId);
  await refuseDuringLongWrite(sql, sheetId);
  const earlier = await tx.run(zql.versions.where('sheetId', sheetId));
  if (earlier.some(version => version.name.toLowerCase() === name.toLowerCase())) {
    throw new Refusal('conflict', `This sheet already has a version called “${name}”.`);
  }
  const versionId = scope.newId();
  const number = earlier.length + 1;
  const columns = await getColumns(scope, sheetId);
  const recordCount = await copyVersion(scope, {sheetId, versionId});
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
