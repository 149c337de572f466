import type {ResultOf} from '../../../zero-schema/core/verbs/verb.ts';
import {briefEdits, type Discard} from '../../../zero-schema/review/queue/brief-edits.ts';
import type {queueProgress} from '../../../zero-schema/review/queue/verbs.ts';
import {stoppingCurve} from '../../../zero-schema/review/ranker/stopping-curve.ts';
import type {Sheet} from '../../../zero-schema/schema.ts';
import type {Bundle} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Sql} from '../../core/database/sql.ts';
import {decidedItems} from './decided.ts';

const MOST_READ = 50_000;
const MOST_POINTS = 300;
const MOST_TITLES = 1000;

export async function progressOf(sql: Sql, sheet: Sheet, bundle: Bundle): Promise<ResultOf<typeof queueProgress>> {
  const read = (await decidedItems(sql, sheet.id, bundle, MOST_READ)).filter(({wasRead}) => wasRead);
  const curve = stoppingCurve(read.map(({decision}) => decision).reverse());
  const every = Math.ceil(curve.points.length / MOST_POINTS);
  const points = curve.points.filter((_, index, all) => index % every === 0 || index === all.length - 1);

  const titled = await sql<(Discard & {isKept: boolean})[]>`
    select t.reason, t.state <> 'discarded' as "isKept",
      replace(i.title, coalesce(r.cells->>${sheet.nameColumnId ?? ''}::text, ''), ' ') as title
    from findings t join items i using (id) join records r on r.id = t.record_id
    where t.id = any(${read.slice(0, MOST_TITLES).map(({id}) => id)}::text[])
      and (t.reason is not null or t.state <> 'discarded')`;
  const discards = titled.filter(({isKept}) => !isKept);
  const keptTitles = titled.filter(({isKept}) => isKept).map(({title}) => title);
  return {curve: {...curve, points}, edits: briefEdits(discards, keptTitles)};
}
