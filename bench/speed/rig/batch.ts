import {setTimeout as sleep} from 'node:timers/promises';
import {awaitReplication} from '../../../server/core/database/replication.ts';
import {jsonb} from '../../../server/core/database/sql.ts';
import {isAtRest} from '../../../server/enrich/batches/await-batch.ts';
import type {Batch} from '../../../zero-schema/enrich/batches/batch.ts';
import {cancelBatch, planBatch, readBatch, startBatch} from '../../../zero-schema/enrich/batches/verbs.ts';
import {startFire} from '../../../zero-schema/enrich/fires/verbs.ts';
import {NEWS_PAGE} from '../../../zero-schema/enrich/packs/news-page.ts';
import {accept} from '../../../zero-schema/review/triage/verbs.ts';
import {type Hosts, type Quirks, startHosts} from '../hosts.ts';
import {settle} from './processes.ts';
import type {Rig} from './rig.ts';
import {recordId, SHEET_ID, WEBSITE_COLUMN} from './seed.ts';

const CHUNK_ROWS = 1000;
const POLL_MS = 250;

/** The batch that other things are timed beside. */
export const BATCH_ROWS = 10_000;

const SITE_BATCH = {sheetId: SHEET_ID, packKeys: [NEWS_PAGE.key], stepIds: ['site'], again: true};

export async function setWebsites(
  {winnow: {sql}}: Rig,
  rows: number,
  websiteOf: (row: number) => string,
): Promise<void> {
  for (let start = 0; start < rows; start += CHUNK_ROWS) {
    const chunk = Array.from({length: Math.min(CHUNK_ROWS, rows - start)}, (_, at) => start + at);
    const websites = Object.fromEntries(chunk.map(row => [recordId(row + 1), websiteOf(row)]));
    await sql`
      update records set cells = jsonb_strip_nulls(cells || jsonb_build_object(${WEBSITE_COLUMN}::text, nullif(value, '')))
      from jsonb_each_text(${jsonb(sql, websites)}) where id = key`;
    await awaitReplication(sql);
  }
}

/** Unlocks bulk fire as a person does, by accepting one result, and empties that cell again. */
async function openGate({me, winnow: {sql}}: Rig): Promise<void> {
  const aim = {recordId: recordId(2), packKey: NEWS_PAGE.key, stepId: 'site'};
  const {fireId} = await me.call(startFire, aim);
  while ((await sql`select from fires where id = ${fireId} and finished_at is null`).length > 0) await sleep(POLL_MS);
  const [item] = await sql<{id: string}[]>`select id from items where fire_id = ${fireId}`;
  if (!item) throw new Error('The first fire found nothing.');
  await me.call(accept, {itemId: item.id});
  // A verb that emptied the cell would take the acceptance back.
  await sql`
    update records r set cells = cells - column_id, sources = sources - column_id
    from findings t where t.id = ${item.id} and r.id = t.record_id`;
}

/** Gives the sheet's first rows websites that no fire has read, which answer until the measure ends. */
export async function giveHosts(rig: Rig, rows: number, quirks?: Quirks): Promise<Hosts> {
  const hosts = rig.leftovers.adopt(await startHosts(quirks), each => each.stop());
  await setWebsites(rig, rows, hosts.websiteOf);
  const {locked} = await rig.me.call(planBatch, {...SITE_BATCH, filter: [{kind: 'records', ids: [recordId(1)]}]});
  if (locked) await openGate(rig);
  await settle();
  await hosts.tally();
  return hosts;
}

export type RunningBatch = {read(): Promise<Batch>; rest(): Promise<Batch>; cancel(): Promise<void>};

/** Fires the site connector for the news page, or for other packs, on some of the sheet's rows. It ends with the measure. */
export async function startBatchOn(
  {me, leftovers}: Pick<Rig, 'me' | 'leftovers'>,
  rows: number,
  skipped = 0,
  packKeys = SITE_BATCH.packKeys,
): Promise<RunningBatch> {
  const ids = Array.from({length: rows}, (_, row) => recordId(skipped + row + 1));
  const started = await me.call(startBatch, {...SITE_BATCH, packKeys, filter: [{kind: 'records', ids}]});
  if (started.rows !== rows) throw new Error(`The batch has ${started.rows} rows, not ${rows}.`);
  const {batchId} = started;
  const read = (): Promise<Batch> => me.call(readBatch, {batchId});
  async function rest(): Promise<Batch> {
    for (; ; await sleep(POLL_MS)) {
      const batch = await read();
      if (isAtRest(batch)) return batch;
    }
  }
  async function cancel(): Promise<void> {
    if ((await read()).status === 'running') await me.call(cancelBatch, {batchId}).then(rest);
  }
  leftovers.defer(cancel);
  return {read, rest, cancel};
}
