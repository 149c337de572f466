import {readdirSync} from 'node:fs';
import {join} from 'node:path';
import {parse} from 'csv-parse/sync';
import postgres from 'postgres';
import {describe, expect, onTestFinished, test} from 'vitest';
import {schema, zql} from '../../../zero-schema/schema.ts';
import {cookieOf, serve} from '../../core/accounts/testing/serve.ts';
import {appliedMigrations, knownMigrations} from '../../core/database/migrations.ts';
import {unseal} from '../../core/secrets.ts';
import {webhookPurpose} from '../../review/digests/webhook.ts';
import {createDatabase, startApp, until} from '../../testing/app.ts';
import {startMockSite} from '../../testing/mock-site.ts';
import {restoreBackup} from './restore-backup.ts';
import {DUMP_KEYS, DUMPS} from './testing/release-dump.ts';

async function restored(file: string) {
  const DATABASE_URL = await createDatabase();
  await restoreBackup(DATABASE_URL, join(DUMPS, file));
  const sql = postgres(DATABASE_URL);
  // An upload is kept for a day, and an import is waiting for this one.
  await sql`update uploads set created_at = now()`;
  await sql.end();
  return startApp({DATABASE_URL, WINNOW_ENCRYPTION_KEY: DUMP_KEYS.encryptionKey});
}

// When this fails, mend the migration or the code. A release's backup is never made again.
describe.each(readdirSync(DUMPS))('the backup %s', async file => {
  const {services, sql, db} = await restored(file);
  const {origin, post} = await serve(services);
  const cookie = cookieOf(await post('/sign-in', {email: DUMP_KEYS.email, password: DUMP_KEYS.password}));
  const ask = (path: string, body?: object) =>
    fetch(`${origin}/api${path}`, {
      method: body ? 'POST' : 'GET',
      body: JSON.stringify(body),
      headers: {cookie, origin},
    });
  async function call(verb: string, args = {}) {
    const {result, error} = await (await ask(`/verbs/${verb}`, args)).json();
    if (error) throw new Error(`${verb}: ${error.message}`);
    return result;
  }
  const sheets = (await call('sheet.list')).rows;
  const sheetId = sheets.find(({name}) => name === 'Sample organisations').id;
  const poolId = sheets.find(({kind}) => kind === 'sources').id;
  const waitingId = sheets.find(({name}) => name === 'Waiting').id;
  const rowAt = (position: number) => `${sheetId}-${position}`;
  const recordId = rowAt(1);
  const {columns} = await call('sheet.get', {sheetId});
  const columnId = (name: string) => columns.find(column => column.name === name).id;
  const isImported = async () => (await call('sheet.get', {sheetId: waitingId})).status === 'ready';

  test('is migrated, and every table that browsers sync can be read', async () => {
    expect((await appliedMigrations(sql)).sort()).toEqual(knownMigrations());
    for (const table of Object.keys(schema.tables)) await db.run(zql[table]);
  });

  test('keeps its cells, who decided them, and what was archived, merged, said and assigned', async () => {
    const {rows} = await call('record.list', {sheetId});
    expect(rows).toHaveLength(28);
    expect(rows[0].cells).toMatchObject({
      [columnId('Name')]: 'Averlock Foundation',
      [columnId('News page')]: expect.stringContaining('https://averlock.example/'),
      [columnId('Mission')]: expect.stringContaining('Funds libraries.'),
    });
    const [owner] = await db.run(zql.members);
    expect(rows[0].assigneeId).toBe(owner.id);
    const marked = await call('record.get', {recordId: rowAt(28)});
    expect(marked.sources[columnId('News page')]).toMatchObject({kind: 'no-data', by: owner.id});
    expect((await call('record.aliases', {recordId: rowAt(29)})).aliases).toMatchObject([{id: rowAt(30)}]);
    expect(await db.run(zql.comments)).toMatchObject([{recordId, text: 'Checked.'}]);
    expect(await db.run(zql.views)).toMatchObject([{name: 'Everything', definition: {bundleKey: 'news-page'}}]);
    const toReview = [{kind: 'pending', bundleKey: 'entity-pulse', min: 1}];
    expect((await call('record.list', {sheetId, filter: toReview})).rows).toMatchObject([{id: rowAt(3)}]);
  });

  test('keeps its fires, receipts, items and decisions', async () => {
    const fire = (await call('fire.list', {recordId})).rows.find(({packKey}) => packKey === 'news-page');
    const {receipt} = await call('receipt.get', {fireId: fire.id});
    expect(receipt.exchanges[0].request.url).toContain('averlock.example');
    expect(await (await ask(`/receipts/${fire.id}/replies/0`)).text()).toContain('Averlock');
    const [run] = (await call('run.list', {recordId, packKey: 'news-page'})).rows;
    const accepted = (await call('item.list', {runId: run.id})).rows.find(({triage}) => triage?.note);
    expect(accepted.triage).toMatchObject({state: 'canonical', note: 'The right page.'});
    expect(await (await ask('/queue/text', {itemId: accepted.id})).text()).toContain('Averlock');
    expect(await call('run.history', {recordId, packKey: 'news-page'})).toHaveLength(1);
    expect(await db.run(zql.briefs)).toMatchObject([{text: 'Grants for libraries.'}]);
    expect((await db.run(zql.summaries)).length).toBeGreaterThan(0);
    expect((await call('pack.list')).map(({name}) => name)).toContain('Mission');
  });

  test('keeps its versions, saved export, chat, workflow and sources', async () => {
    const [version] = await db.run(zql.versions);
    expect(await call('version.records', {versionId: version.id})).toMatchObject({total: 30});
    expect(JSON.stringify(await call('version.compare', {sheetId, fromVersionId: version.id}))).toContain('Typed last');
    const [saved] = await db.run(zql.exportProfiles);
    const changed = await ask(`/sheets/${sheetId}/export`, {profileId: saved.id, changedOnly: true});
    expect(parse(await changed.text(), {bom: true, columns: true})).toMatchObject([{Name: 'Typed last'}]);

    const {skills, reminders} = await call('chat.get_setup');
    expect([skills.map(({name}) => name), reminders]).toEqual([expect.arrayContaining(['tidy']), 'Answer briefly.']);
    expect(await db.run(zql.chatCards)).toMatchObject([{verb: 'fire.start', args: {recordId}}]);
    expect((await call('workflow.get', {sheetId})).workflow.goals).toMatchObject([{metric: 'coverage', target: 90}]);
    expect((await db.run(zql.pulseIssues)).map(({title}) => title)).toContain('The column “Spare” was deleted');

    const {sources, searches} = await call('source.list', {sheetId: poolId});
    expect([sources.length, searches.length]).toEqual([13, 2]);
    expect((await call('source.corpus', {sheetId: poolId, audience: 'internal'})).blocks.length).toBeGreaterThan(0);
    const [claimed] = await sql`select id from sources where body like '%Short grants cost more.%'`;
    expect((await call('source.read', {recordId: claimed.id})).extracts).toMatchObject([{kind: 'claim'}]);
  });

  test('runs the import, the fire and the batch that were waiting', async () => {
    await until(isImported);
    expect((await call('record.list', {sheetId: waitingId})).rows).toHaveLength(1);
    await until(async () => (await sql`select from batches where status <> 'done'`).length === 0);
    for (const position of [4, 5, 6]) {
      const {rows} = await call('fire.list', {recordId: rowAt(position)});
      expect(rows).toMatchObject([{finishedAt: expect.any(Number)}]);
    }
  });

  test('opens its sealed secrets and takes its API token', async () => {
    const service = await startMockSite((_, response) => response.end('{"organic_results": []}'));
    onTestFinished(service.close);
    await call('connector.configure', {account: 'serpapi', baseUrl: service.url, keepKey: true});
    await call('connector.test', {connector: 'serpapi'});
    expect((await until(() => service.requests[0])).url.search).toContain(DUMP_KEYS.connectorKey);
    const [{sealed}] = await sql`select sealed from workflow_webhooks`;
    expect(unseal(services.settings, sealed, webhookPurpose(sheetId))).toBe('http://127.0.0.2:9/hook');
    const headers = {authorization: `Bearer ${DUMP_KEYS.apiToken}`};
    expect((await fetch(`${origin}/api/v1/sheets/${sheetId}`, {headers})).status).toBe(200);
  });

  test('can still undo its last edit', async () => {
    const cell = {recordId: rowAt(2), columnId: columnId('Name')};
    expect(JSON.stringify(await call('cell.history', cell))).toContain('Typed last');
    await call('edit.undo', {sheetId});
    expect((await call('record.get', cell)).cells[cell.columnId]).not.toBe('Typed last');
  });
});
