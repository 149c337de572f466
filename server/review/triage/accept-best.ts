import {setTimeout as sleep} from 'node:timers/promises';
import type {Actor} from '../../../zero-schema/core/verbs/actor.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {bestRule} from '../../../zero-schema/enrich/batches/batch.ts';
import {acceptBest, previewBest} from '../../../zero-schema/enrich/batches/verbs.ts';
import {getPackState} from '../../../zero-schema/enrich/fires/predict.ts';
import {attachPack} from '../../../zero-schema/enrich/packs/attach.ts';
import {acceptItem} from '../../../zero-schema/review/triage/accept.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {getRecord, openSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {getBundle, getPacks} from '../../../zero-schema/sheets/targets/lookups.ts';
import {notify} from '../../core/accounts/notices.ts';
import {awaitReplication} from '../../core/database/replication.ts';
import type {Sql} from '../../core/database/sql.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import {defineTask, enqueue} from '../../core/jobs/task.ts';
import {scopeFor} from '../../core/verbs/dispatch.ts';
import {storeChanges} from '../../core/verbs/events.ts';
import {type Handler, implement, type ServerScope} from '../../core/verbs/handler.ts';
import {markOf, refuseUnseen} from '../../core/verbs/seen.ts';
import {refreshTouched} from '../../enrich/fires/cell-status.ts';
import {bestCandidates, isOpenToRule} from './best-candidates.ts';

export const ACCEPTED_AT_ONCE = 50;
const EXAMPLES = 50;

type Remainder = {
  actor: Actor;
  eventId: string;
  sheetId: string;
  askedAt: number;
  itemIds: string[];
  /** The columns that the rule was asked to fill. */
  columnIds?: string[];
};

const jobKey = (eventId: string): string => `accept-best:${eventId}`;

/** Accepts those that nobody has decided on or filled in since the rule was asked for, so it is safe to repeat. */
async function acceptChunk(scope: ServerScope, {sheetId, askedAt}: Remainder, itemIds: string[]): Promise<number> {
  const {tx} = scope;
  const sheet = await openSheet(scope, sheetId);
  const packs = await getPacks(scope);
  const asked = zql.findings.where('id', 'IN', itemIds);
  await scope.lock('records', [...new Set((await tx.run(asked)).map(({recordId}) => recordId))]);
  let accepted = 0;
  for (const {item, ...finding} of await tx.run(asked.where('state', 'pending').related('item'))) {
    const pack = packs.find(({key}) => key === finding.packKey);
    if (!item || !pack || (finding.decidedAt ?? 0) > askedAt) continue;
    if ((await getPackState(scope, finding.recordId, pack)).finalized) continue;
    const record = await getRecord(scope, finding.recordId);
    if (record.archivedAt !== null || !isOpenToRule(pack, record, (await attachPack(scope, sheetId, pack)).id))
      continue;
    await acceptItem(scope, {item, finding, record, sheet, pack}, {});
    accepted++;
  }
  return accepted;
}

/** The share lock makes an undo wait for the chunk in hand, so that it takes that back too. */
async function wasUndone({sql, eventId}: ServerScope): Promise<boolean> {
  const steps = await sql<{touched: boolean}[]>`
    select applied_by <> event_id as touched from undo_steps where event_id = ${eventId} for share`;
  return steps.some(({touched}) => touched);
}

/** Going on would put the rest in a new column of the same name. The share lock makes a deletion wait for this chunk. */
async function lostItsColumn({sql}: ServerScope, job: Remainder, left: number): Promise<boolean> {
  const {userId, workspaceId} = job.actor;
  const columns = await sql<{name: string; deleted: boolean}[]>`
    select name, archived_at is not null as deleted from columns where id = any(${job.columnIds ?? []}::text[]) for share`;
  const lost = columns.find(({deleted}) => deleted);
  if (lost && userId) {
    const text = `Accepting the best candidates stopped, because the column ${lost.name} was deleted. ${counted(left, 'candidate')} left for review.`;
    await notify(sql, {workspaceId, userId, text, link: `/sheets/${job.sheetId}`});
  }
  return lost !== undefined;
}

export const acceptRemainder = defineTask<Remainder>({
  name: 'accept-best',
  async run(job, {services, signal}) {
    for (let start = 0; start < job.itemIds.length; start += ACCEPTED_AT_ONCE) {
      signal.throwIfAborted();
      const goesOn = await inTransaction(services, async work => {
        const scope = scopeFor(work, job.actor, job.eventId);
        if ((await wasUndone(scope)) || (await lostItsColumn(scope, job, job.itemIds.length - start))) return false;
        await acceptChunk(scope, job, job.itemIds.slice(start, start + ACCEPTED_AT_ONCE));
        await refreshTouched(scope);
        await storeChanges(work.sql, job.eventId, scope.journal.changes);
        return true;
      });
      if (!goesOn) return;
      await awaitReplication(services.sql);
    }
  },
});

/** Resolves when the later chunks of an event have been accepted, with the number accepted in all. */
export async function awaitAccepted(sql: Sql, eventId: string, signal?: AbortSignal): Promise<number> {
  const job = () => sql`select from graphile_worker.jobs
    where key = ${jobKey(eventId)} and (attempts < max_attempts or locked_at is not null)`;
  while ((await job()).length > 0) await sleep(100, undefined, {signal});
  const [row] = await sql<{count: number}[]>`
    select count(*)::int from changes where event_id = ${eventId} and target = 'findings'`;
  return row?.count ?? 0;
}

export const bestHandlers: Handler[] = [
  implement(previewBest, async (scope, {least, ...rows}) => {
    const best = await bestCandidates(scope, rows);
    const passing = best.filter(({confidence}) => confidence >= least);
    const examples = passing.toSorted((a, b) => a.confidence - b.confidence).slice(0, EXAMPLES);
    const seen = markOf(passing.map(({itemId}) => itemId));
    return {count: passing.length, below: best.length - passing.length, examples, seen};
  }),

  implement(acceptBest, async (scope, {least, seen, ...rows}) => {
    const {eventId, now: askedAt} = scope;
    await openSheet(scope, rows.sheetId);
    const itemIds = (await bestCandidates(scope, rows)).flatMap(each => (each.confidence >= least ? each.itemId : []));
    if (itemIds.length === 0) throw new Refusal('conflict', `No open row has a candidate of at least ${least}.`);
    refuseUnseen(seen, markOf(itemIds), `accept ${counted(itemIds.length, 'candidate')}`);
    scope.actor = {...scope.actor, rule: bestRule(least)};
    const first = itemIds.splice(0, ACCEPTED_AT_ONCE);
    const job = {actor: scope.actor, eventId, sheetId: rows.sheetId, askedAt, itemIds};
    const accepted = await acceptChunk(scope, job, first);
    if (itemIds.length > 0) {
      const columnIds: string[] = [];
      for (const pack of (await getBundle(scope, rows.bundleKey)).packs)
        columnIds.push((await attachPack(scope, rows.sheetId, pack)).id);
      await enqueue(scope.sql, acceptRemainder, {...job, columnIds}, {key: jobKey(eventId)});
    }
    const all = accepted + itemIds.length;
    scope.journal.summary = `accepted ${counted(all, 'best candidate')} with confidence of at least ${least}`;
    return {eventId, accepted, remaining: itemIds.length};
  }),
];
