import {type Headline, Stories} from '../../../connectors/extractors/stories/copies.ts';
import type {SeenBefore} from '../../../zero-schema/review/triage/tables.ts';
import type {Sql} from '../../core/database/sql.ts';
import type {FireJob} from '../../enrich/fires/hooks.ts';

type Decided = Headline & {key: string; decision: SeenBefore};

/** Looks up the latest decision that the record's earlier runs made on a page or, for articles, on a copy of it. */
export async function seenBeforeIn(
  sql: Sql,
  {fire, pack}: FireJob,
): Promise<(item: Headline & {key: string}) => SeenBefore | undefined> {
  const decided = await sql<Decided[]>`
    select i.url_key as key, i.title, i.publisher, to_jsonb(i.published_at) as "publishedAt",
      coalesce(i.details->'post' = 'true', false) as "isPost",
      jsonb_build_object(
        'itemId', t.id, 'runNumber', r.number, 'by', t.decided_by, 'at', round(extract(epoch from t.decided_at) * 1000),
        'state', case when t.released then 'discarded' else t.state end,
        'reason', case when t.released then 'Removed from its cell' else t.reason end,
        'columnId', t.column_id, 'value', t.value, 'bucket', t.bucket) as decision
    from items i join triage t on t.id = coalesce(i.copy_of, i.id) join runs r on r.id = i.run_id
    where i.record_id = ${fire.recordId} and i.pack_key = ${fire.packKey} and i.run_id <> ${fire.runId}
      and i.url <> '' and t.state <> 'pending'
    order by r.number desc`;
  const byKey = new Map(decided.toReversed().map(each => [each.key, each]));
  const stories = new Stories(fire.input.name, pack.want === 'articles' ? decided : []);
  return item => (byKey.get(item.key) ?? stories.find(item))?.decision;
}
