import type postgres from 'postgres';
import {getRow} from '../../../zero-schema/core/verbs/rows.ts';
import {absent} from '../../../zero-schema/core/verbs/scope.ts';
import {getColumns, getSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {
  CHANGE_KINDS,
  type ChangeKind,
  type Comparison,
  PAGE_SIZE,
} from '../../../zero-schema/sheets/versions/comparison.ts';
import {following} from '../../core/http/progress.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {type Stretch, stretchesOf} from './stretches.ts';

type Named = {id: string; name: string};

/** One state of a sheet. Its rows have an id, a position, cells and sources. */
type Side = {columns: readonly Named[]; rows: postgres.Fragment};

async function versionSide(scope: ServerScope, sheetId: string, versionId: string): Promise<Side> {
  const version = await getRow(scope, 'versions', versionId, 'version');
  if (version.sheetId !== sheetId) absent(scope, 'version of this sheet');
  const rows = scope.sql`
    select record_id as id, position, cells, sources from version_records where version_id = ${versionId}`;
  return {columns: version.columns, rows};
}

async function workingSide(scope: ServerScope, sheetId: string): Promise<Side> {
  const rows = scope.sql`
    select id, position, cells, sources from records where sheet_id = ${sheetId} and archived_at is null`;
  return {columns: await getColumns(scope, sheetId), rows};
}

/** The records that were imported, deleted since or not, with each cell as it was before anybody first changed it. */
async function importedSide(scope: ServerScope, sheetId: string): Promise<Side> {
  const rows = scope.sql`
    select id, position, '{}'::jsonb as sources, cells || coalesce((
      select jsonb_object_agg(column_id, text) from (
        select distinct on (column_id) column_id, before->'text' as text
        from changes where record_id = r.id and target = 'cell' order by column_id, id
      ) earliest), '{}') as cells
    from records r where sheet_id = ${sheetId} and coalesce((
      select before->>'archivedAt' is null from changes
      where record_id = r.id and target = 'records' and before ? 'archivedAt' order by id limit 1
    ), archived_at is null)`;
  return {columns: await getColumns(scope, sheetId), rows};
}

function columnChanges(from: readonly Named[], to: readonly Named[]): Comparison['columns'] {
  const before = new Map(from.map(({id, name}) => [id, name]));
  return {
    added: to.filter(({id}) => !before.has(id)).map(({name}) => name),
    removed: from.filter(({id}) => !to.some(column => column.id === id)).map(({name}) => name),
    renamed: to.map(({id, name}) => ({from: before.get(id) ?? name, to: name})).filter(each => each.from !== each.to),
  };
}

type Question = {sheetId: string; fromVersionId?: string; toVersionId?: string; kind?: ChangeKind; offset: number};

/** Postgres does the comparing, a stretch of the sheet at a time, so only the counts and one page leave it. */
export async function compareStates(scope: ServerScope, question: Question): Promise<Comparison> {
  const {sql} = scope;
  const {sheetId, fromVersionId, toVersionId, kind, offset} = question;
  const {nameColumnId} = await getSheet(scope, sheetId);
  const from = await (fromVersionId ? versionSide(scope, sheetId, fromVersionId) : importedSide(scope, sheetId));
  const to = await (toVersionId ? versionSide(scope, sheetId, toVersionId) : workingSide(scope, sheetId));
  const fromIds = from.columns.map(({id}) => id);
  const toIds = to.columns.map(({id}) => id);
  const columns = [...to.columns, ...from.columns.filter(({id}) => !toIds.includes(id))];
  const oneSided = [...new Set(fromIds).symmetricDifference(new Set(toIds))];
  const label = nameColumnId ?? columns[0]?.id ?? '';

  const compare = (stretch: Stretch, skipped: number, wanted: number) => sql<[Omit<Comparison, 'columns'>]>`
    with a as materialized (select * from (${from.rows}) a where ${stretch(sql)}),
    b as materialized (select * from (${to.rows}) b where ${stretch(sql)}),
    near as materialized (
      select id, coalesce(b.position, a.position) as position, a.cells as a_cells, b.cells as b_cells,
        a.sources as a_sources, b.sources as b_sources
      from a full join b using (id)
      where a.cells is distinct from b.cells or a.sources <> b.sources or a.cells ?| ${oneSided}::text[]
    ), pairs as materialized (
      -- A record that has moved to another stretch is compared in that one.
      select near.id, near.position, coalesce(a_cells, moved.cells) as a_cells, b_cells,
        coalesce(a_sources, moved.sources) as a_sources, b_sources
      from near left join lateral (
        select cells, sources from (${from.rows}) a where a_cells is null and id = near.id limit 1
      ) moved on true
      where b_cells is not null or (select id from (${to.rows}) b where id = near.id) is null
    ), listed as materialized (
      select id, name, place, id = any(${fromIds}::text[]) as in_a, id = any(${toIds}::text[]) as in_b
      from unnest(${columns.map(({id}) => id)}::text[], ${columns.map(({name}) => name)}::text[])
        with ordinality as given (id, name, place)
    ), cells as (
      select p.id, p.position, c.place, c.id as column_id, c.name, before, after, source,
        coalesce(b_cells->>${label}::text, a_cells->>${label}::text, '') as label,
        case when b_cells is null or not in_b then 'removed' when a_cells is null then 'added'
          else coalesce(source->>'kind', case when in_a then 'other' else 'added' end) end as kind
      from pairs p cross join listed c cross join lateral (
        select coalesce(case when in_a then a_cells->>c.id end, '') as before,
          coalesce(case when in_b then b_cells->>c.id end, '') as after,
          case when in_b then b_sources->c.id end as source
      ) texts
      where before <> after
        or (source->>'kind' = 'no-data' is true) <> (in_a and a_sources->c.id->>'kind' = 'no-data' is true)
    )
    select
      (select coalesce(jsonb_object_agg(kind, count), '{}') from (select kind, count(*) from cells group by kind) k)
        as cells,
      (select jsonb_build_object(
        'added', count(*) filter (where a_cells is null), 'removed', count(*) filter (where b_cells is null))
        from pairs) as records,
      (select coalesce(jsonb_agg(page), '[]') from (
        select id as "recordId", label as record, column_id as "columnId", name as column, kind, before, after, source
        from cells ${kind ? sql`where kind = ${kind}` : sql``}
        order by position, id, place limit ${wanted} offset ${skipped}) page) as changes`;

  await sql`set local jit = off`;
  const stretches = await stretchesOf(sql, sheetId);
  const whole: Omit<Comparison, 'columns'> = {cells: {}, records: {added: 0, removed: 0}, changes: []};
  let skipped = offset;
  for await (const stretch of following(stretches.length)(stretches)) {
    const [{cells, records, changes}] = await compare(stretch, skipped, PAGE_SIZE - whole.changes.length);
    whole.changes.push(...changes);
    whole.records.added += records.added;
    whole.records.removed += records.removed;
    for (const each of CHANGE_KINDS) {
      const count = cells[each];
      if (!count) continue;
      whole.cells[each] = (whole.cells[each] ?? 0) + count;
      if (each === (kind ?? each)) skipped = Math.max(0, skipped - count);
    }
  }
  return {...whole, columns: columnChanges(from.columns, to.columns)};
}
