import {pipeline} from 'node:stream/promises';
import type postgres from 'postgres';
import {jsonb, type Sql} from '../../../server/core/database/sql.ts';
import {refreshStates} from '../../../server/enrich/fires/cell-status.ts';
import {PULSE_BUNDLE, PULSE_PACKS} from '../../../zero-schema/review/entity-pulse/packs.ts';
import {HEADERS, inChunks, rowAt} from './data.ts';

export const SHEET_ID = 'benchsheet';
export const PENDING_ITEMS = 100_000;
/** The pack that holds the pending items. */
const REVIEWED_PACK = 'media-mentions';
/** Their indexes are made after their rows, which is several times quicker. */
const LARGE_TABLES = ['records', 'runs', 'fires', 'pulse_states'];
const CHECKED_RECORDS = 100;
const FIRED_AT = new Date();

/** As long as the ids that an import gives. */
export const columnId = (index: number): string => `column${String(index).padStart(2, '0')}`;
export const recordId = (position: number): string => `${SHEET_ID}-${position}`;
export const [NAME_COLUMN, WEBSITE_COLUMN] = [columnId(0), columnId(1)];

export const cellsOf = (row: readonly string[]): Record<string, string> =>
  Object.fromEntries(row.flatMap((text, index) => (text ? [[columnId(index), text]] : [])));

async function seedRecords(sql: Sql, workspaceId: string, size: number): Promise<void> {
  const names = [...HEADERS, ...PULSE_PACKS.map(pack => pack.target)];
  const targets = Object.fromEntries(PULSE_PACKS.map(pack => [pack.key, columnId(names.indexOf(pack.target))]));
  await sql`
    insert into sheets (id, workspace_id, name, status, import_total, import_done, name_column_id, website_column_id, targets)
    values (${SHEET_ID}, ${workspaceId}, 'Funders', 'ready', ${size}, ${size}, ${NAME_COLUMN},
      ${WEBSITE_COLUMN}, ${jsonb(sql, targets)})`;
  await sql`
    insert into columns (id, workspace_id, sheet_id, name, position, type)
    select id, ${workspaceId}, ${SHEET_ID}, name, n,
      case when id = ${WEBSITE_COLUMN} then 'url' when n > ${HEADERS.length} then 'links' else 'text' end
    from unnest(${names.map((_, index) => columnId(index))}::text[], ${names}::text[]) with ordinality listed (id, name, n)`;
  const line = (position: number): string => {
    const cells = JSON.stringify(cellsOf(rowAt(position))).replaceAll('\\', '\\\\');
    return `${recordId(position)}\t${workspaceId}\t${SHEET_ID}\t${position}\t${cells}\n`;
  };
  await pipeline(
    inChunks(size, positions => positions.map(line).join('')),
    await sql`copy records (id, workspace_id, sheet_id, position, cells) from stdin`.writable(),
  );
}

/** Ids as long as the usual ones, which any statement can work out from the record `r`. */
const runId = (sql: Sql, packKey: string): postgres.Fragment => sql`left(md5(r.id || ${packKey}), 16)`;
const fireId = (sql: Sql, packKey: string): postgres.Fragment => sql`right(md5(r.id || ${packKey}), 16)`;
const website = (sql: Sql): postgres.Fragment => sql`(r.cells->>${WEBSITE_COLUMN}::text) || '/'`;

/** The pending items are spread evenly: several to a record in a small sheet, and one to every few in a large one. */
const itemCount = (sql: Sql, size: number): postgres.Fragment =>
  sql`(ceil(r.position * ${PENDING_ITEMS} / ${size}) - ceil((r.position - 1) * ${PENDING_ITEMS} / ${size}))::int`;

/** For rows whose keys are right by construction: checking millions of them would take minutes. */
async function unchecked(sql: postgres.Sql, write: (tx: Sql) => Promise<unknown>): Promise<void> {
  await sql.begin(async tx => {
    await tx`set local session_replication_role = replica`;
    await write(tx);
  });
}

/** Every record has been fired on by each pack of Entity Pulse, and one pack has found things. */
async function seedFires(sql: postgres.Sql, size: number): Promise<void> {
  const writes = PULSE_PACKS.flatMap(({key, steps}) => {
    const step = steps.find(({connector}) => connector === 'searxng');
    const count = key === REVIEWED_PACK ? itemCount(sql, size) : sql`0`;
    return [
      unchecked(
        sql,
        tx => tx`
        insert into runs (id, workspace_id, sheet_id, record_id, pack_key, number, website)
        select ${runId(sql, key)}, workspace_id, sheet_id, id, ${key}, 1, ${website(sql)} from records r`,
      ),
      unchecked(
        sql,
        tx => tx`
        insert into fires (id, workspace_id, sheet_id, record_id, pack_key, run_id, step_id, connector, input, status,
          item_count, attempts, finished_at)
        select ${fireId(sql, key)}, workspace_id, sheet_id, id, ${key}, ${runId(sql, key)}, ${step?.id ?? ''}, 'searxng',
          '{}', case when ${count} > 0 then 'found' else 'not_found' end, ${count}, 1, ${FIRED_AT}
        from records r`,
      ),
    ];
  });
  await Promise.all(writes);
}

async function seedItems(sql: Sql): Promise<void> {
  await sql`
    with added as (
      insert into items (id, workspace_id, sheet_id, record_id, pack_key, run_id, fire_id, step_id, connector, url,
        url_key, title, excerpt, publisher, published_at, confidence, reasons, details, finding_id)
      select key, workspace_id, sheet_id, record_id, pack_key, run_id, f.id, step_id, connector,
        'https://gazette.example/' || key, 'gazette.example/' || key,
        (array['Grant for ', 'Match report from ', 'New chair at ', 'Study of '])[1 + abs(hashtext(key)) % 4] || key,
        repeat('People came from ' || left(key, 5) || ' to hear the news. ', 5), 'The Gazette', now(),
        50 + abs(hashtext(key)) % 50, '["names the organisation"]', '{}', key
      from fires f, generate_series(1, item_count) n, left(md5(f.id || n), 16) key where status = 'found'
      returning id, workspace_id, sheet_id, record_id, pack_key, run_id, fire_id, url_key
    ), seen as (
      insert into sightings select fire_id, run_id, array_agg(id) from added group by 1, 2
    )
    insert into findings (id, workspace_id, sheet_id, record_id, pack_key, run_id, fire_id, key, item_id)
    select *, id from added`;
}

/**
 * The product derives the states of a pack that has found something. Where nothing was found they differ only in their
 * ids, so they are written directly, and some are then checked against the product's.
 */
async function seedStates(sql: postgres.Sql): Promise<void> {
  const states = PULSE_PACKS.map(({key, steps}) => {
    const step = steps.find(({connector}) => connector === 'searxng');
    const counts = {pending: 0, canonical: 0, context: 0, discarded: 0};
    return sql`|| jsonb_build_object(${key}::text, ${jsonb(sql, {finalized: false, counts, takenFrom: {}, best: null})}
      || jsonb_build_object('runId', ${runId(sql, key)}, 'website', ${website(sql)}, 'chips', jsonb_build_object(
        ${step?.id ?? ''}::text, ${jsonb(sql, {status: 'not_found', at: FIRED_AT.getTime()})}
          || jsonb_build_object('fireId', ${fireId(sql, key)}))))`;
  });
  await unchecked(
    sql,
    tx => tx`
    insert into pulse_states (id, workspace_id, sheet_id, record_id, bundle_key, packs)
    select id || ':' || ${PULSE_BUNDLE}, workspace_id, sheet_id, id, ${PULSE_BUNDLE}, '{}'::jsonb ${states} from records r`,
  );
}

async function deriveFoundStates(sql: Sql): Promise<void> {
  const found = await sql<{id: string}[]>`select distinct record_id as id from findings`;
  const halves = [0, 1].map(half => found.flatMap(({id}, at) => (at % 2 === half ? id : [])));
  for (const pack of PULSE_PACKS.filter(({key}) => key === REVIEWED_PACK)) {
    await Promise.all(halves.map(ids => refreshStates(sql, pack, ids)));
  }
}

async function checkStates(sql: Sql): Promise<void> {
  const ids = Array.from({length: CHECKED_RECORDS}, (_, at) => recordId(at + 1));
  const read = async (): Promise<string> =>
    JSON.stringify(await sql`select * from pulse_states where record_id = any(${ids}::text[]) order by id`);
  const seeded = await read();
  for (const pack of PULSE_PACKS) await refreshStates(sql, pack, ids);
  if (seeded !== (await read())) throw new Error('The seeded states are not those that the product derives.');
}

/** Written before zero-cache starts, which then copies it in one go. */
export async function seedSheet(sql: postgres.Sql, workspaceId: string, size: number): Promise<void> {
  const indexes = await sql<{name: string; definition: string}[]>`
    select indexrelid::regclass::text as name, pg_get_indexdef(indexrelid) as definition from pg_index
    where indrelid = any(${LARGE_TABLES}::regclass[]) and not exists (select from pg_constraint where conindid = indexrelid)`;
  for (const {name} of indexes) await sql`drop index ${sql(name)}`;
  await seedRecords(sql, workspaceId, size);
  await Promise.all([seedStates(sql), seedFires(sql, size)]);
  await Promise.all(indexes.map(({definition}) => sql.unsafe(definition)));
  await sql`analyze`;
  await seedItems(sql);
  await sql`analyze items, findings`;
  await deriveFoundStates(sql);
  await checkStates(sql);
  await sql`vacuum`;
}
