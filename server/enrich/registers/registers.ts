import type * as v from 'valibot';
import {randomId} from '../../../zero-schema/core/ids.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {nameForFile, type RegisterSummary} from '../../../zero-schema/enrich/registers/register.ts';
import type {loadRegister} from '../../../zero-schema/enrich/registers/verbs.ts';
import {jsonb, type Sql} from '../../core/database/sql.ts';
import {enqueue} from '../../core/jobs/task.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {getFile} from './files.ts';
import {checkRoles, previewFile} from './guess-layout.ts';
import {clearRetired, loadEdition, queueOf} from './load-edition.ts';

export async function getRegisters(sql: Sql, workspaceId: string): Promise<RegisterSummary[]> {
  const summary = sql`
    select jsonb_build_object('label', label, 'status', status, 'error', error, 'layout', layout, 'rowCount', row_count,
      'skipped', skipped, 'percent', percent, 'createdAt', floor(extract(epoch from e.created_at) * 1000))
    from register_editions e where e.register_id = r.id`;
  return [
    ...(await sql<RegisterSummary[]>`
      select id, name, is_sample as "isSample", (${summary} and e.id = r.edition_id) as edition,
        (${summary} and status in ('loading', 'failed')) as next
      from registers r where workspace_id = ${workspaceId} order by created_at, id`),
  ];
}

export async function getRegister(sql: Sql, workspaceId: string, registerId: string): Promise<RegisterSummary> {
  const register = (await getRegisters(sql, workspaceId)).find(({id}) => id === registerId);
  if (!register) throw new Refusal('not-found', 'There is no such register.');
  return register;
}

async function lockRegister({sql, actor}: ServerScope, registerId: string): Promise<RegisterSummary> {
  await sql`select from registers where id = ${registerId} and workspace_id = ${actor.workspaceId} for update`;
  return getRegister(sql, actor.workspaceId, registerId);
}

/** Lower case, since it goes into its packs' keys. */
export const newRegisterId = (): string => crypto.randomUUID().replaceAll('-', '').slice(0, 12);

/** A name that is taken gains a number. */
async function addRegister(sql: Sql, workspaceId: string, wanted: string): Promise<{id: string; name: string}> {
  for (let count = 1; ; count++) {
    const name = wanted.slice(0, 100).toWellFormed() + (count > 1 ? ` (${count})` : '');
    const id = newRegisterId();
    const added = await sql`
      insert into registers (id, workspace_id, name) values (${id}, ${workspaceId}, ${name}) on conflict do nothing`;
    if (added.count > 0) return {id, name};
  }
}

async function retire(sql: Sql, registerId: string, statuses: string[]): Promise<void> {
  const {count} = await sql`
    update register_editions set status = 'retired' where register_id = ${registerId} and status = any(${statuses}::text[])`;
  if (count > 0) await enqueue(sql, clearRetired, {registerId}, {queue: queueOf(registerId)});
}

export async function startLoading(
  scope: ServerScope,
  args: v.InferOutput<typeof loadRegister.args>,
): Promise<{registerId: string}> {
  const {sql, actor, journal} = scope;
  const {workspaceId} = actor;
  const earlier = args.registerId ? await lockRegister(scope, args.registerId) : undefined;
  const fileIds = [...new Set(args.fileIds)];
  const [file] = await Promise.all(fileIds.map(id => getFile(sql, workspaceId, id)));
  if (!file) throw new Refusal('invalid', 'Choose a file.');
  if (earlier?.next?.status === 'loading')
    throw new Refusal('conflict', `An edition of ${earlier.name} is loading already. Wait for it, or stop it.`);
  const {columns, known, roles} = await previewFile(sql, file, earlier?.edition?.layout, args.encoding);
  const layout = {columns, known, roles: args.roles ?? roles, encoding: args.encoding};
  checkRoles(layout);
  const oldId = earlier?.edition?.layout.roles.id?.[0];
  const hasOldId = columns.some(column => column.toLowerCase() === oldId?.toLowerCase());
  if (oldId && (hasOldId || !args.roles) && layout.roles.id?.[0]?.toLowerCase() !== oldId.toLowerCase())
    throw new Refusal('invalid', `Matches to ${earlier?.name} go by its column “${oldId}”, which must stay the ID.`);

  const name = args.name ?? nameForFile(file.name, known);
  const register = earlier ?? (await addRegister(sql, workspaceId, name));
  await retire(sql, register.id, ['failed']);
  const [editionId, label] = [randomId(), args.edition ?? new Date(scope.now).toISOString().slice(0, 10)];
  await sql`
    insert into register_editions (id, workspace_id, register_id, label, file_ids, layout)
    values (${editionId}, ${workspaceId}, ${register.id}, ${label}, ${fileIds}::text[], ${jsonb(sql, layout)})`;
  await enqueue(sql, loadEdition, {editionId}, {queue: queueOf(register.id)});
  journal.summary = `loaded ${earlier ? 'a new edition of ' : ''}the register ${register.name}`;
  return {registerId: register.id};
}

export async function remove(scope: ServerScope, {registerId}: {registerId: string}): Promise<void> {
  const {name} = await lockRegister(scope, registerId);
  await scope.sql`delete from registers where id = ${registerId}`;
  await retire(scope.sql, registerId, ['loading', 'ready', 'failed']);
  scope.journal.summary = `removed the register ${name}`;
}

export async function giveUpLoading(scope: ServerScope, {registerId}: {registerId: string}): Promise<void> {
  const {name, edition, next} = await lockRegister(scope, registerId);
  if (!next) throw new Refusal('conflict', `${name} has finished loading.`);
  await (edition ? retire(scope.sql, registerId, ['loading', 'failed']) : remove(scope, {registerId}));
  scope.journal.summary = `stopped loading the register ${name}`;
}
