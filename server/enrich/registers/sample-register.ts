import {sampleRegister} from '../../../connectors/sample/register.ts';
import {randomId} from '../../../zero-schema/core/ids.ts';
import type {Layout} from '../../../zero-schema/enrich/registers/register.ts';
import {rolesOfHeaders} from '../../../zero-schema/enrich/registers/roles.ts';
import {jsonb} from '../../core/database/sql.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {newRegisterId} from './registers.ts';
import {writeEdition} from './write-edition.ts';

/** It is small enough to load at once, and a workspace needs only one. */
export async function addSampleRegister({sql, actor: {workspaceId}}: ServerScope): Promise<void> {
  const [registerId, id] = [newRegisterId(), randomId()];
  const {count} = await sql`
    insert into registers (id, workspace_id, name, edition_id, is_sample)
    values (${registerId}, ${workspaceId}, 'Sample register', ${id}, true) on conflict do nothing`;
  if (count === 0) return;
  const {columns, rows} = sampleRegister();
  const roles = {...rolesOfHeaders(columns), id: ['Number'], name: ['Name'], website: ['Website']};
  const layout: Layout = {columns, roles, known: null};
  await sql`
    insert into register_editions (id, workspace_id, register_id, label, status, file_ids, layout)
    values (${id}, ${workspaceId}, ${registerId}, '1', 'ready', '{}', ${jsonb(sql, layout)})`;
  await writeEdition(sql, {id, layout}, [rows]);
}
