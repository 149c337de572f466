import {jsonb, type Sql} from '../../../server/core/database/sql.ts';
import {refreshStates} from '../../../server/enrich/fires/cell-status.ts';
import {PULSE_PACKS} from '../../../zero-schema/review/entity-pulse/packs.ts';
import type {Table} from './data.ts';

export const SHEET_ID = 'benchsheet';
export const PENDING_ITEMS = 100_000;
/** The pack that holds the pending items. */
const REVIEWED_PACK = 'media-mentions';
const CHUNK_ROWS = 5000;

/** As long as the ids that an import gives. */
export const columnId = (index: number): string => `column${String(index).padStart(2, '0')}`;
export const recordId = (position: number): string => `${SHEET_ID}-${position}`;
export const [NAME_COLUMN, WEBSITE_COLUMN] = [columnId(0), columnId(1)];

export const cellsOf = (row: readonly string[]): Record<string, string> =>
  Object.fromEntries(row.flatMap((text, index) => (text ? [[columnId(index), text]] : [])));

async function seedRecords(sql: Sql, workspaceId: string, {headers, rows}: Table): Promise<void> {
  const names = [...headers, ...PULSE_PACKS.map(pack => pack.target)];
  const targets = Object.fromEntries(PULSE_PACKS.map(pack => [pack.key, columnId(names.indexOf(pack.target))]));
  await sql`
    insert into sheets (id, workspace_id, name, status, import_total, import_done, name_column_id, website_column_id, targets)
    values (${SHEET_ID}, ${workspaceId}, 'Funders', 'ready', ${rows.length}, ${rows.length}, ${NAME_COLUMN},
      ${WEBSITE_COLUMN}, ${jsonb(sql, targets)})`;
  await sql`
    insert into columns (id, workspace_id, sheet_id, name, position, type)
    select id, ${workspaceId}, ${SHEET_ID}, name, n,
      case when id = ${WEBSITE_COLUMN} then 'url' when n > ${headers.length} then 'links' else 'text' end
    from unnest(${names.map((_, index) => columnId(index))}::text[], ${names}::text[]) with ordinality listed (id, name, n)`;
  for (let start = 0; start < rows.length; start += CHUNK_ROWS) {
    await sql`
      insert into records (id, workspace_id, sheet_id, position, cells)
      select ${SHEET_ID}::text || '-' || (${start} + n), ${workspaceId}, ${SHEET_ID}, ${start} + n, cells
      from jsonb_array_elements(${jsonb(sql, rows.slice(start, start + CHUNK_ROWS).map(cellsOf))})
        with ordinality listed (cells, n)`;
  }
}

/** Every record has been fired on by each pack of Entity Pulse, and one pack has found things. */
async function seedResults(sql: Sql, size: number): Promise<void> {
  const each = Math.ceil(PENDING_ITEMS / size);
  for (const {key, steps} of PULSE_PACKS) {
    const found = key === REVIEWED_PACK;
    const step = steps.find(({connector}) => connector === 'searxng');
    await sql`
      with made as (
        insert into runs (id, workspace_id, sheet_id, record_id, pack_key, number, website)
        select left(md5(id || ${key}), 16), workspace_id, sheet_id, id, ${key}, 1, (cells->>${WEBSITE_COLUMN}::text) || '/'
        from records returning *
      )
      insert into fires (id, workspace_id, sheet_id, record_id, pack_key, run_id, step_id, connector, input, status,
        item_count, attempts, finished_at)
      select left(md5(id), 16), workspace_id, sheet_id, record_id, pack_key, id, ${step?.id ?? ''}, 'searxng', '{}',
        ${found ? 'found' : 'not_found'}, ${found ? each : 0}, 1, now()
      from made`;
  }
  await sql`analyze`;
  await sql`
    with added as (
      insert into items (id, workspace_id, sheet_id, record_id, pack_key, run_id, fire_id, step_id, connector, url,
        url_key, title, excerpt, publisher, published_at, confidence, reasons, details, finding_id)
      select key, workspace_id, sheet_id, record_id, pack_key, run_id, f.id, step_id, connector,
        'https://gazette.example/' || key, 'gazette.example/' || key,
        (array['Grant for ', 'Match report from ', 'New chair at ', 'Study of '])[1 + abs(hashtext(key)) % 4] || key,
        repeat('People came from ' || left(key, 5) || ' to hear the news. ', 5), 'The Gazette', now(),
        50 + abs(hashtext(key)) % 50, '["names the organisation"]', '{}', key
      from fires f, generate_series(1, ${each}) n, left(md5(f.id || n), 16) key where status = 'found'
      returning id, workspace_id, sheet_id, record_id, pack_key, run_id, fire_id, url_key
    ), seen as (
      insert into sightings select fire_id, run_id, array_agg(id) from added group by 1, 2
    )
    insert into findings (id, workspace_id, sheet_id, record_id, pack_key, run_id, fire_id, key, item_id)
    select *, id from added`;
  await sql`analyze`;
  for (let start = 0; start < size; start += CHUNK_ROWS) {
    const ids = Array.from({length: Math.min(CHUNK_ROWS, size - start)}, (_, index) => recordId(start + index + 1));
    for (const pack of PULSE_PACKS) await refreshStates(sql, pack, ids);
  }
}

/** Written before zero-cache starts, which then copies it in one go. */
export async function seedSheet(sql: Sql, workspaceId: string, table: Table): Promise<void> {
  await seedRecords(sql, workspaceId, table);
  await sql`analyze`;
  await seedResults(sql, table.rows.length);
  await sql`vacuum analyze`;
}
