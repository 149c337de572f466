import type {FilterContext} from '../../zero-schema/filters/evaluate.ts';
import {getBundle} from '../../zero-schema/packs/lookups.ts';
import type {Bundle} from '../../zero-schema/packs/pack.ts';
import type {Offer, Take} from '../../zero-schema/queue/offer.ts';
import type {Ranker} from '../../zero-schema/ranking/ranker.ts';
import type {Actor} from '../../zero-schema/verbs/actor.ts';
import {hasRole} from '../../zero-schema/workspaces/roles.ts';
import type {Sql} from '../database/sql.ts';
import {inTransaction} from '../database/transaction.ts';
import {getFilterContext} from '../filters/scan-records.ts';
import type {Services} from '../services.ts';
import {trainedRanker} from './learner.ts';
import {type Leasable, type Leases, lease} from './leases.ts';
import {openRuns} from './open-runs.ts';

/** `promise` runs from 0 to 1, from the item's own scores. */
type Waiting = Leasable & {promise: number; deferredAt: number | null};

/** The ranker chooses among this many of the most promising items, however many are pending. */
const POOL = 10_000;
/** Small beside a trained ranker's scores, so an item's own scores count for less as decisions come in. */
const PROMISE_WEIGHT = 0.1;

/** Candidates for one value go to one person, one at a time. */
const subjectOf = (sql: Sql, {packs}: Bundle) => {
  const singles = packs.filter(({shape}) => shape === 'single').map(({key}) => key);
  return sql`case when t.pack_key = any(${singles}::text[]) then t.run_id else t.id end`;
};

async function waitingItems(sql: Sql, context: FilterContext, bundle: Bundle, take: Take): Promise<Waiting[]> {
  const runIds = await openRuns(sql, context, take.filter, bundle);
  return sql<Waiting[]>`
    select id, subject, promise, (extract(epoch from deferred_at) * 1000)::float8 as "deferredAt" from (
      select distinct on (subject) t.id, ${subjectOf(sql, bundle)} collate "C" as subject, t.deferred_at,
        (i.confidence * (100 + coalesce(i.relevance, 100)) / 20000.0)::float8 as promise
      from triage t join items i using (id)
      where t.sheet_id = ${take.sheetId} and t.run_id = any(${runIds}::text[]) and t.state = 'pending'
        and t.is_open and not t.seen and t.id <> all(${take.doneIds}::text[])
      order by subject, t.deferred_at nulls first, promise desc, t.id
    ) best
    order by deferred_at nulls first, promise desc, subject limit ${POOL}`;
}

function bestFirst(waiting: Waiting[], ranker: Ranker | undefined): Waiting[] {
  if (!ranker) return waiting;
  const isRanked = (item: Waiting): boolean => item.deferredAt === null && ranker.has(item.id);
  const ranked = waiting
    .filter(isRanked)
    .map(item => ({item, score: ranker.score(item.id) + PROMISE_WEIGHT * item.promise}))
    .sort((a, b) => b.score - a.score);
  return [...ranked.map(({item}) => item), ...waiting.filter(item => !isRanked(item))];
}

/** Gives somebody their next items, and keeps colleagues off those that they hold. It decides nothing. */
export async function takeItems(services: Services, actor: Actor, take: Take): Promise<Offer> {
  const {sql} = services;
  const {sheetId, count} = take;
  const {context, bundle} = await inTransaction(services, async ({tx}) => ({
    context: await getFilterContext({tx, actor}, sheetId),
    bundle: await getBundle({tx, actor}, take.bundleKey),
  }));
  const held = await sql<Leasable[]>`
    select t.id, ${subjectOf(sql, bundle)} as subject from triage t
    where t.id = any(${take.heldIds}::text[]) and t.sheet_id = ${sheetId} and t.state = 'pending'`;
  const inHand = new Set(held.map(({subject}) => subject));
  const waiting = count > 0 ? await waitingItems(sql, context, bundle, take) : [];
  const fresh = waiting.filter(({subject}) => !inHand.has(subject));
  const freshIds = fresh.map(({id}) => id);
  const ranker = count > 0 ? await trainedRanker(sql, context.sheet, bundle, freshIds) : undefined;
  const wanted = bestFirst(fresh, ranker);

  // A viewer decides nothing, so keeps nothing from those who do.
  const {granted, lost, withOthers}: Leases<Waiting> =
    actor.userId && hasRole(actor.role, 'editor')
      ? await lease(services, {sheetId, userId: actor.userId, held, wanted, count})
      : {granted: wanted.slice(0, count), lost: [], withOthers: 0};
  return {
    items: granted.map(({id, deferredAt}) => ({
      id,
      deferredAt,
      why: ranker?.has(id) ? ranker.explain(id).summary : null,
    })),
    lostIds: lost.map(({id}) => id),
    withOthers,
  };
}
