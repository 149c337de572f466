import type {Take} from '../../../zero-schema/review/queue/offer.ts';
import {isEveryColumn} from '../../../zero-schema/review/queue/reviewable.ts';
import type {FilterContext} from '../../../zero-schema/sheets/filters/evaluate.ts';
import type {Bundle} from '../../../zero-schema/sheets/targets/pack.ts';
import {jsonb, type Sql} from '../../core/database/sql.ts';
import type {Leasable} from './leases.ts';
import {openPacks} from './open-packs.ts';
import {queueKey, remember} from './remembered.ts';

/** `promise` runs from 0 to 1, from the item's own scores. */
export type Waiting = Leasable & {recordId: string; promise: number; deferredAt: number | null};

/** The ranker chooses among this many of the most promising items, however many are pending. */
const POOL = 10_000;

/** Pools that were full, by sheet, bundle and filter. Finding one reads every pending item. */
const fullPools = new Map<string, Map<string, Waiting>>();
const searches = new Map<string, Promise<unknown>>();

/** Candidates for one value go to one person, one at a time. */
export const subjectOf = (sql: Sql, {packs}: Bundle) => {
  const singles = packs.filter(({shape}) => shape === 'single').map(({key}) => key);
  return sql`case when t.pack_key = any(${singles}::text[]) then t.record_id || t.pack_key else t.id end`;
};

async function findWaiting(sql: Sql, context: FilterContext, bundle: Bundle, take: Take): Promise<Waiting[]> {
  const open = await openPacks(sql, context, take.filter, bundle);
  const found = sql`
    t.id, t.record_id as "recordId", ${subjectOf(sql, bundle)} collate "C" as subject, t.deferred_at,
      (i.confidence * (100 + coalesce(i.relevance, 100)) / 20000.0)::float8 as promise, open.place
    from rows from (jsonb_to_recordset(${jsonb(sql, open)})
      as ("recordId" text, "packKey" text, "hasPending" boolean, "staleSites" jsonb))
      with ordinality as open ("recordId", "packKey", "hasPending", "staleSites", place)
    join findings t on t.record_id = open."recordId" and t.pack_key = "packKey"
    join items i on i.id = t.item_id
    where t.sheet_id = ${take.sheetId} and t.id <> all(${take.doneIds}::text[])
      and ((t.state = 'pending' and "hasPending") or (t.state = 'canonical' and "staleSites" ? t.website))`;
  // By organisation, a value's alternatives come with it, or they would turn up again among another's items.
  const [pool, order] = isEveryColumn(bundle)
    ? [sql`select ${found}`, sql`place, promise desc, id`]
    : [
        sql`select distinct on (subject) ${found} order by subject, t.state, t.deferred_at nulls first, promise desc, t.id`,
        sql`promise desc, subject`,
      ];
  return sql<Waiting[]>`
    select id, "recordId", subject, promise, (extract(epoch from deferred_at) * 1000)::float8 as "deferredAt"
    from (${pool}) best order by deferred_at nulls first, ${order} limit ${POOL}`;
}

export type Pool = {
  items: Waiting[];
  /** The items of a list that can be offered now, in its order. At least `count`, if there are so many. */
  confirm(items: readonly Waiting[], count: number): Promise<readonly Waiting[]>;
};

/** A remembered pool may have been decided on since, so its items are looked up again before they are offered. */
function rememberedPool(sql: Sql, key: string, pool: Map<string, Waiting>, take: Take): Pool {
  const done = new Set(take.doneIds);
  return {
    items: [...pool.values()].filter(({id}) => !done.has(id)),
    async confirm(items, count) {
      const confirmed: Waiting[] = [];
      for (let start = 0; start < items.length && confirmed.length < count; start += count) {
        const some = items.slice(start, start + count);
        const rows = await sql<{id: string; isDeferred: boolean}[]>`
          select id, deferred_at is not null as "isDeferred" from findings t
          where id = any(${some.map(({id}) => id)}::text[]) and state = 'pending' and (
            select finalized_at from runs where record_id = t.record_id and pack_key = t.pack_key
            order by number desc limit 1) is null`;
        const deferred = new Map(rows.map(({id, isDeferred}) => [id, isDeferred]));
        for (const item of some) {
          if (deferred.get(item.id) === (item.deferredAt !== null)) confirmed.push(item);
          else pool.delete(item.id);
        }
      }
      if (pool.size < POOL / 2) fullPools.delete(key);
      return confirmed;
    },
  };
}

/** The most promising pending items, best first. */
export async function waitingItems(sql: Sql, context: FilterContext, bundle: Bundle, take: Take): Promise<Pool> {
  const key = queueKey(context, bundle, take.filter);
  // People who ask together wait for the first search, in case it leaves a pool for them all.
  await searches.get(key);
  const known = fullPools.get(key);
  if (known) return rememberedPool(sql, key, known, take);

  const search = findWaiting(sql, context, bundle, take).then(items => {
    if (items.length === POOL) remember(fullPools, key, new Map(items.map(item => [item.id, item])));
    return items;
  });
  const forget = (): boolean => searches.delete(key);
  searches.set(key, search.then(forget, forget));
  return {items: await search, confirm: async items => items};
}
