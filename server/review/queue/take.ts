import {hasRole} from '../../../zero-schema/core/accounts/roles.ts';
import type {Actor} from '../../../zero-schema/core/verbs/actor.ts';
import {MOST_IN_HAND, type Offer, type Take} from '../../../zero-schema/review/queue/offer.ts';
import {everyColumn} from '../../../zero-schema/review/queue/reviewable.ts';
import type {Ranker} from '../../../zero-schema/review/ranker/ranker.ts';
import type {FilterContext} from '../../../zero-schema/sheets/filters/evaluate.ts';
import {getBundle} from '../../../zero-schema/sheets/targets/lookups.ts';
import type {Bundle} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Sql} from '../../core/database/sql.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import type {Services} from '../../core/services.ts';
import {getFilterContext} from '../../sheets/filters/scan-records.ts';
import {trainedRanker} from './learner.ts';
import {type Leasable, type Leases, lease} from './leases.ts';
import {subjectOf, type Waiting, waitingItems} from './waiting.ts';

/** Small beside a trained ranker's scores, so an item's own scores count for less as decisions come in. */
const PROMISE_WEIGHT = 0.1;

function bestFirst(waiting: Waiting[], ranker: Ranker | undefined): Waiting[] {
  if (!ranker) return waiting;
  const isRanked = (item: Waiting): boolean => item.deferredAt === null && ranker.has(item.id);
  const ranked = waiting
    .filter(isRanked)
    .map(item => ({item, score: ranker.score(item.id) + PROMISE_WEIGHT * item.promise}))
    .sort((a, b) => b.score - a.score);
  return [...ranked.map(({item}) => item), ...waiting.filter(item => !isRanked(item))];
}

type Choice = {wanted: readonly Waiting[]; ranker?: Ranker};

/** Best first, and enough that `take.count` are left however many of them colleagues hold. */
async function choose(
  sql: Sql,
  context: FilterContext,
  bundle: Bundle,
  take: Take,
  inHand: Set<string>,
): Promise<Choice> {
  const pool = await waitingItems(sql, context, bundle, take);
  const fresh = pool.items.filter(({subject}) => !inHand.has(subject));
  const ranker = await trainedRanker(
    sql,
    context.sheet,
    bundle,
    fresh.map(({id}) => id),
  );
  const leased = await sql`select from queue_leases where sheet_id = ${take.sheetId}`;
  return {wanted: await pool.confirm(bestFirst(fresh, ranker), leased.length + take.count + MOST_IN_HAND), ranker};
}

/** In the sheet's order, except that organisations which a colleague has begun come last. */
async function chooseByOrganisation(
  sql: Sql,
  context: FilterContext,
  bundle: Bundle,
  take: Take,
  {userId, settled}: {userId: string | null; settled: Set<string>},
): Promise<Choice> {
  const pool = await waitingItems(sql, context, bundle, take);
  const leased = await sql<{subject: string}[]>`
    select subject from queue_leases
    where sheet_id = ${take.sheetId} and user_id is distinct from ${userId} and expires_at > now()`;
  const taken = new Set(leased.map(({subject}) => subject));
  const begun = new Set(pool.items.filter(({subject}) => taken.has(subject)).map(({recordId}) => recordId));
  const fresh = pool.items
    .filter(({id, subject}) => !take.heldIds.includes(id) && !settled.has(subject))
    .sort((a, b) => Number(begun.has(a.recordId)) - Number(begun.has(b.recordId)));
  return {wanted: await pool.confirm(fresh, leased.length + take.count + MOST_IN_HAND)};
}

/** Gives somebody their next items, and keeps colleagues off those that they hold. It decides nothing. */
export async function takeItems(services: Services, actor: Actor, take: Take): Promise<Offer> {
  const {sql} = services;
  const {sheetId, count} = take;
  const {context, bundle} = await inTransaction(services, async ({tx}) => {
    const context = await getFilterContext({tx, actor}, sheetId);
    return {
      context,
      bundle: take.bundleKey === null ? everyColumn(context) : await getBundle({tx, actor}, take.bundleKey),
    };
  });
  const {heldIds, acceptedIds = []} = take;
  const pending = await sql<Leasable[]>`
    select t.id, ${subjectOf(sql, bundle)} as subject from findings t
    where t.id = any(${[...heldIds, ...acceptedIds]}::text[]) and t.sheet_id = ${sheetId}
      and (t.state = 'pending' or (t.state = 'canonical' and t.id = any(${heldIds}::text[])))`;
  const held = pending.filter(({id}) => heldIds.includes(id));
  const inHand = new Set(pending.map(({subject}) => subject));
  const settled = new Set(pending.filter(({id}) => acceptedIds.includes(id)).map(({subject}) => subject));
  const chosen = (): Promise<Choice> =>
    take.bundleKey === null
      ? chooseByOrganisation(sql, context, bundle, take, {userId: actor.userId, settled})
      : choose(sql, context, bundle, take, inHand);
  const {wanted, ranker}: Choice = count > 0 ? await chosen() : {wanted: []};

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
