import {getPacks} from '../../../zero-schema/sheets/targets/lookups.ts';
import {bundleKeyOf, type Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Sql} from '../../core/database/sql.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';

const SUGGESTION_LENGTH = 300;

/**
 * Derives each record's PackState for a pack from its newest run and its findings. Nothing else writes pulse states on the server, so
 * chips and counts cannot drift from the fires and decisions. The caller holds the records' locks.
 */
export async function refreshStates(sql: Sql, pack: Pack, recordIds: readonly string[]): Promise<void> {
  const bundleKey = bundleKeyOf(pack);
  await sql`
    insert into pulse_states (id, workspace_id, sheet_id, record_id, bundle_key, packs)
    select r.id || ':' || ${bundleKey}, r.workspace_id, r.sheet_id, r.id, ${bundleKey},
      jsonb_build_object(${pack.key}::text, jsonb_build_object(
        'runId', run.id, 'website', run.website, 'finalized', run.finalized_at is not null,
        'chips', coalesce(chips.all, '{}'), 'counts', counts.all, 'takenFrom', coalesce(sites.all, '{}'),
        'best', best.suggestion))
    from records r
    left join lateral (
      select * from runs where record_id = r.id and pack_key = ${pack.key} order by number desc limit 1
    ) run on true
    cross join lateral (
      select jsonb_build_object(
        'pending', count(*) filter (where state = 'pending'),
        'canonical', count(*) filter (where state = 'canonical'),
        'context', count(*) filter (where state = 'context'),
        'discarded', count(*) filter (where state = 'discarded')) as all
      from findings where record_id = r.id and pack_key = ${pack.key}
    ) counts
    cross join lateral (
      select jsonb_object_agg(website, count) as all from (
        select website, count(*) from findings
        where record_id = r.id and pack_key = ${pack.key} and state = 'canonical' and website is not null group by 1
      ) each
    ) sites
    left join lateral (
      select jsonb_build_object('itemId', t.id, 'confidence', i.confidence, 'website', t.website,
        'value', left(coalesce(i.value, nullif(i.url, ''), i.excerpt), ${SUGGESTION_LENGTH})) as suggestion
      from findings t join items i on i.id = t.item_id
      where t.record_id = r.id and t.pack_key = ${pack.key} and t.state = 'pending'
      order by coalesce(t.website = run.website, t.website is null) desc, i.confidence desc, t.first_seen_at, t.id limit 1
    ) best on true
    cross join lateral (
      select jsonb_object_agg(f.step_id, jsonb_strip_nulls(jsonb_build_object(
        'fireId', f.id, 'status', f.status, 'count', nullif(f.item_count, 0), 'cause', f.cause,
        'httpStatus', case when f.cause is not null then f.http_status end, 'batchId', f.batch_id,
        'at', round(extract(epoch from coalesce(f.finished_at, f.started_at, f.created_at)) * 1000),
        'retryAt', round(extract(epoch from f.retry_at) * 1000),
        'accepted', (
          select true from findings t join items i on i.id = t.item_id
          where t.record_id = r.id and t.pack_key = ${pack.key} and t.state = 'canonical' and t.run_id = run.id
            and i.step_id = f.step_id limit 1)))) as all
      from (select distinct on (step_id) * from fires where run_id = run.id order by step_id, created_at desc) f
    ) chips
    where r.id = any(${[...recordIds]}::text[])
    on conflict (id) do update set packs = pulse_states.packs || excluded.packs
      where pulse_states.packs || excluded.packs <> pulse_states.packs`;
}

/** Refreshes what a verb has touched so far. */
export async function refreshTouched(scope: ServerScope): Promise<void> {
  const {touched} = scope.journal;
  if (touched.size === 0) return;
  for (const pack of await getPacks(scope)) {
    const recordIds = touched.get(pack.key);
    if (recordIds) await refreshStates(scope.sql, pack, [...recordIds]);
  }
  touched.clear();
}
