import {randomId} from '../../zero-schema/core/ids.ts';
import {FIELD_NAMES, FIELDS, fieldColumnId} from '../../zero-schema/sources/fields.ts';
import {type OpenPool, openPool} from '../../zero-schema/sources/lookups.ts';
import {SENSITIVITIES} from '../../zero-schema/sources/model.ts';
import type {ServerScope} from '../core/verbs/handler.ts';

const NAME_LENGTH = 200;

export async function createPool(scope: ServerScope, name: string, isSample: boolean): Promise<OpenPool> {
  const {tx, sql, actor} = scope;
  const {workspaceId} = actor;
  const id = randomId(10);
  await tx.mutate.sheets.insert({
    id,
    workspaceId,
    name: name.slice(0, NAME_LENGTH).toWellFormed(),
    kind: 'sources',
    status: 'ready',
    isSample,
    importTotal: 0,
    importDone: 0,
    nameColumnId: fieldColumnId(id, 'title'),
    websiteColumnId: fieldColumnId(id, 'url'),
    targets: {},
    createdBy: actor.userId,
    createdAt: scope.now,
  });
  await sql`insert into source_pools (id, workspace_id) values (${id}, ${workspaceId})`;
  for (const [index, field] of FIELD_NAMES.entries()) {
    await tx.mutate.columns.insert({
      ...FIELDS[field],
      id: fieldColumnId(id, field),
      workspaceId,
      sheetId: id,
      position: index + 1,
      options: field === 'sensitivity' ? {choices: [...SENSITIVITIES]} : {},
      pinned: false,
      hidden: false,
    });
  }
  return openPool(scope, id);
}
