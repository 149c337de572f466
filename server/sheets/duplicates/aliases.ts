import type {Alias} from '../../../zero-schema/sheets/duplicates/alias.ts';
import type {Sql} from '../../core/database/sql.ts';

/** Includes the aliases of aliases, since the kept record of one merge can be given up in the next. */
export async function readAliases(sql: Sql, recordId: string): Promise<Alias[]> {
  const aliases = await sql<Alias[]>`
    with recursive merged as (
      select id from records where merged_into = ${recordId} and archived_at is not null
      union
      select r.id from records r join merged on r.merged_into = merged.id where r.archived_at is not null
    )
    select r.id, r.cells,
      (
        select coalesce(jsonb_agg(jsonb_build_object(
          'id', i.id, 'packKey', i.pack_key, 'fireId', i.fire_id, 'url', i.url, 'title', i.title, 'state', t.state
        ) order by i.pack_key, t.state, i.confidence desc, i.id), '[]')
        from items i join findings t using (id) where i.record_id = r.id
      ) as items,
      (
        select coalesce(jsonb_agg(jsonb_build_object(
          'id', id, 'userId', requested_by, 'connector', connector, 'packKey', pack_key,
          'at', extract(epoch from created_at) * 1000
        ) order by created_at desc), '[]')
        from fires where record_id = r.id
      ) as fires,
      (
        select coalesce(jsonb_agg(jsonb_build_object(
          'id', id, 'userId', author_id, 'text', text, 'at', extract(epoch from created_at) * 1000
        ) order by created_at), '[]')
        from comments where record_id = r.id and archived_at is null
      ) as comments,
      (
        select coalesce(jsonb_agg(jsonb_build_object(
          'id', e.id, 'userId', e.actor_id, 'summary', e.summary, 'at', extract(epoch from e.created_at) * 1000,
          'cells', coalesce(c.cells, '[]')
        ) order by c.last desc), '[]')
        from (
          select event_id, max(id) as last,
            jsonb_agg(jsonb_build_object('columnId', column_id, 'before', before->'text', 'after', after->'text'))
              filter (where target = 'cell') as cells
          from changes where record_id = r.id group by event_id
        ) c join events e on e.id = c.event_id
      ) as history
    from records r join merged using (id) order by r.position`;
  return [...aliases];
}
