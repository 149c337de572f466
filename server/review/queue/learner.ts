import {setImmediate as breathe} from 'node:timers/promises';
import {Ranker, type RankerItem} from '../../../zero-schema/review/ranker/ranker.ts';
import type {Sheet} from '../../../zero-schema/schema.ts';
import type {Bundle} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Sql} from '../../core/database/sql.ts';
import {decidedItems} from './decided.ts';

type Learner = {ranker: Ranker; size: number; taught: string[]};
type Described = {
  id: string;
  title: string;
  excerpt: string;
  name: string | null;
  publisher: string | null;
  kind: string | null;
  confidence: number;
};

// Together these keep a request to a fraction of a second, and all the rankers to about 200 MB.
const MOST_DECISIONS = 3000;
const INDEXED_A_REQUEST = 1500;
const INDEXED_A_TURN = 250;
const MOST_INDEXED = 20_000;
const MOST_LEARNERS = 3;

/** Least recently used first. A ranker is only a cache of what Postgres holds, so any server can build its own. */
const learners = new Map<string, Learner>();

function learnerFor(key: string): Learner {
  const known = learners.get(key);
  const learner = known && known.size < MOST_INDEXED ? known : {ranker: new Ranker(), size: 0, taught: []};
  learners.delete(key);
  learners.set(key, learner);
  for (const oldest of [...learners.keys()].slice(0, -MOST_LEARNERS)) learners.delete(oldest);
  return learner;
}

/** Without the organisation's own name, so that what is learned on one row carries over to the others. */
function toRankerItem({id, title, excerpt, name, publisher, kind, confidence}: Described): RankerItem {
  const unnamed = (text: string): string => (name?.trim() ? text.replaceAll(name.trim(), ' ') : text);
  const sureness = confidence >= 80 ? 'high' : confidence >= 50 ? 'middling' : 'low';
  const features = [`${sureness} confidence`, publisher && `from ${publisher}`, kind?.replaceAll('_', ' ')];
  return {id, title: unnamed(title), text: unnamed(excerpt), features: features.flatMap(each => each || [])};
}

async function index(sql: Sql, sheet: Sheet, learner: Learner, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  const items = await sql<Described[]>`
    select t.id, i.title, left(i.excerpt, 600) as excerpt, i.publisher, i.content_type as kind, i.confidence,
      r.cells->>${sheet.nameColumnId ?? ''}::text as name
    from findings t join items i on i.id = t.item_id join records r on r.id = t.record_id
    where t.id = any(${ids}::text[]) order by t.id`;
  learner.size += items.length;
  for (let start = 0; start < items.length; start += INDEXED_A_TURN) {
    learner.ranker.add(items.slice(start, start + INDEXED_A_TURN).map(toRankerItem));
    await breathe();
  }
}

/**
 * The sheet's ranker, taught its decisions as they stand, or nothing if there are none. It knows the first of
 * `itemIds`, and more of them with every call.
 */
export async function trainedRanker(
  sql: Sql,
  sheet: Sheet,
  bundle: Bundle,
  itemIds: readonly string[],
): Promise<Ranker | undefined> {
  const decided = await decidedItems(sql, sheet.id, bundle, MOST_DECISIONS);
  if (decided.length === 0) return undefined;
  const learner = learnerFor(`${sheet.id} ${bundle.key}`);
  const {ranker} = learner;
  const isNew = (id: string): boolean => !ranker.has(id);
  const standing = new Map(decided.map(({id, decision}) => [id, decision]));
  const fresh = [...[...standing.keys()].filter(isNew), ...itemIds.filter(isNew).slice(0, INDEXED_A_REQUEST)];
  await index(sql, sheet, learner, fresh);

  for (const id of [...learner.taught, ...standing.keys()]) {
    if (ranker.has(id)) ranker.decide(id, standing.get(id) ?? null);
  }
  learner.taught = [...standing.keys()];
  return ranker;
}
