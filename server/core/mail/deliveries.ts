import {randomId} from '../../../zero-schema/core/ids.ts';
import type {Delivery, Mailbox, MailPurpose} from '../../../zero-schema/core/mail/mail.ts';
import type {Sql} from '../database/sql.ts';
import {enqueue, type Task} from '../jobs/task.ts';
import {seal, unseal} from '../secrets.ts';
import type {Services} from '../services.ts';
import type {ServerScope} from '../verbs/handler.ts';

export type Outcome = {status: 'sent'} | {status: 'failed' | 'unsure'; problem: string};
export type DeliveryJob = {deliveryId: string};
export type NewDelivery = {purpose: MailPurpose; aboutId?: string; to: Mailbox | null; content: object};

const purposeOf = (id: string): string => `delivery ${id}`;

/** A workspace's messages leave one at a time, since mail servers limit how many connections an account has. */
export async function queueDelivery(
  {sql, actor, services}: ServerScope,
  task: Task<DeliveryJob>,
  {purpose, aboutId, to, content}: NewDelivery,
): Promise<string> {
  const id = randomId();
  await sql`
    insert into deliveries (id, workspace_id, purpose, about_id, email, name, sealed, created_by)
    values (${id}, ${actor.workspaceId}, ${purpose}, ${aboutId ?? null}, ${to?.email ?? null}, ${to?.name ?? ''},
      ${seal(services.settings, JSON.stringify(content), purposeOf(id))}, ${actor.userId})`;
  await enqueue(sql, task, {deliveryId: id}, {queue: `deliveries:${actor.workspaceId}`});
  return id;
}

/**
 * Calls `send` at most once for a delivery, however often its job runs. The claim is committed first, so a job that
 * finds it taken knows only that an earlier one was interrupted.
 */
export async function deliverOnce<Content>(
  {sql, settings}: Services,
  id: string,
  send: (content: Content, workspaceId: string) => Promise<Outcome>,
): Promise<void> {
  const [claimed] = await sql<{sealed: string; workspaceId: string}[]>`
    update deliveries set status = 'sending' where id = ${id} and status = 'queued'
    returning sealed, workspace_id as "workspaceId"`;
  if (!claimed) {
    await sql`
      update deliveries set status = 'unsure', problem = 'Winnow was interrupted while it sent this.', sealed = null
      where id = ${id} and status = 'sending'`;
    return;
  }
  const content = unseal(settings, claimed.sealed, purposeOf(id));
  const outcome: Outcome = content
    ? await send(JSON.parse(content), claimed.workspaceId)
    : {status: 'failed', problem: 'It was stored under another encryption key.'};
  await sql`
    update deliveries set status = ${outcome.status}, problem = ${'problem' in outcome ? outcome.problem : null}, sealed = null
    where id = ${id}`;
}

/** For a restored database: what was waiting when the backup was made has probably gone since. */
export async function holdDeliveries(sql: Sql): Promise<void> {
  await sql`
    update deliveries set status = 'unsure', problem = 'It was waiting when the restored backup was made.', sealed = null
    where status in ('queued', 'sending')`;
}

/** Stops the waiting messages that `isErased` picks by what they say or are about. */
export async function withdrawDeliveries(
  {sql, actor, services}: ServerScope,
  isErased: (content: unknown, aboutId: string | null) => boolean,
): Promise<void> {
  const waiting = await sql<{id: string; aboutId: string | null; sealed: string}[]>`
    select id, about_id as "aboutId", sealed from deliveries
    where workspace_id = ${actor.workspaceId} and status = 'queued'`;
  const erased = waiting.filter(({id, aboutId, sealed}) =>
    isErased(JSON.parse(unseal(services.settings, sealed, purposeOf(id)) ?? 'null'), aboutId),
  );
  if (erased.length === 0) return;
  await sql`
    update deliveries set status = 'failed', problem = 'It told of something that has been erased.', sealed = null
    where id = any(${erased.map(({id}) => id)}::text[]) and status = 'queued'`;
}

const LATEST = 20;

/** Newest first: all those about one thing, or the workspace's latest mail. */
export async function listDeliveries({sql, actor}: ServerScope, aboutId?: string): Promise<Delivery[]> {
  const deliveries = await sql<Delivery[]>`
    select id, purpose, email, name, status, problem, created_by as "createdBy",
      round(extract(epoch from created_at) * 1000)::float8 as "createdAt"
    from deliveries where workspace_id = ${actor.workspaceId}
      and ${aboutId ? sql`about_id = ${aboutId}` : sql`email is not null`}
    order by turn desc limit ${aboutId ? null : LATEST}`;
  return [...deliveries];
}
