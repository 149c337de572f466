// Adds this release's backup and its snapshot of verbs, routes and flags to the tests. See docs/running/backup.md.
import {existsSync, mkdtempSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {expect, request} from '@playwright/test';
import manifest from '../../package.json' with {type: 'json'};
import {hashToken} from '../../server/core/accounts/tokens.ts';
import {migrate} from '../../server/core/database/migrations.ts';
import {listen} from '../../server/core/http/listen.ts';
import {startWorker} from '../../server/core/jobs/start-worker.ts';
import {openServices, type Services} from '../../server/core/services.ts';
import {FEATURES} from '../../server/features.ts';
import {DUMP_KEYS, DUMPS} from '../../server/ops/backup/testing/release-dump.ts';
import {writeBackup} from '../../server/ops/backup/write-backup.ts';
import {currentSurface, SURFACES, surfaceText} from '../../server/ops/compatibility/testing/surface.ts';
import {POSTGRES, startCluster} from '../../server/ops/launcher/postgres-cluster.ts';
import {Supervisor} from '../../server/ops/launcher/supervisor.ts';
import {testSettings} from '../../server/testing/settings.ts';
import {callAs, useEveryFeatureAs} from '../support/api.ts';

const file = join(DUMPS, `${manifest.version}.winnow.gz`);
if (existsSync(file)) throw new Error(`${file} exists, and is never replaced. Raise the version first.`);

async function fill(services: Services, origin: string) {
  const {sql, settings} = services;
  const page = {request: await request.newContext({baseURL: origin, extraHTTPHeaders: {origin}})};
  const call = (verb: string, args?: object) => callAs(page, verb, args);
  const upload = async (text: string) =>
    (await (await page.request.post('/api/uploads?name=List.csv', {data: Buffer.from(text)})).json()).uploadId;
  const {email, password, connectorKey, apiToken} = DUMP_KEYS;
  await page.request.post('/api/join', {data: {token: settings.WINNOW_SETUP_TOKEN, name: 'Owner', email, password}});

  const worker = await startWorker(services);
  const {ids, poolIds} = await useEveryFeatureAs(page, sql);
  const {sheet: sheetId = '', record: recordId} = ids;
  const rowAt = (position: number) => `${sheetId}-${position}`;
  await call('connector.configure', {account: 'serpapi', baseUrl: 'http://127.0.0.2:9', key: connectorKey});
  await call('connector.set_contact', {contact: 'owner@team.test'});
  await call('connector.test', {connector: 'site'});
  await call('workflow.set_webhook', {sheetId, url: 'http://127.0.0.2:9/hook'});
  await call('spend.set_monthly_cap', {credits: 500});
  await call('brief.set', {sheetId, bundleKey: 'entity-pulse', text: 'Grants for libraries.'});
  await call('chat.set_reminders', {text: 'Answer briefly.'});
  await call('chat.save_skill', {markdown: '---\nname: tidy\ndescription: Tidies names\n---\nTidy the names.'});
  await call('response.accept', {responseId: ids.response});
  await call('item.note', {itemId: ids.item, note: 'The right page.'});
  await call('record.assign', {recordId, userId: ids.user});
  await call('record.mark_no_data', {recordId: rowAt(28), packKey: 'news-page'});
  await call('record.merge', {recordId: rowAt(29), aliasIds: [rowAt(30)]});
  await call('record.archive', {sheetId, recordIds: [rowAt(27)]});
  await page.request.post('/api/queue/text', {data: {itemId: ids.item}});
  await (await page.request.post(`/api/sheets/${sheetId}/export`, {data: {profileId: ids.profile}})).body();
  await call('source.promote', {sheetId: poolIds.sheet});
  const jobs = () => sql`select from graphile_worker.jobs where run_at < now() + interval '1 minute'`;
  await expect.poll(async () => (await jobs()).length, {timeout: 120_000}).toBe(0);
  await call('extract.add', {recordId: poolIds.record, kind: 'claim', text: 'Short grants cost more.'});
  await call('cell.set', {recordId: rowAt(2), columnId: ids.column, text: 'Typed last'});
  await worker.stop();

  // These stay in the queue, for the later release to run.
  await call('sheet.import', {uploadId: await upload('Name,Website\nWaiting,averlock.example\n'), name: 'Waiting'});
  await call('fire.start', {recordId: rowAt(4), packKey: 'website'});
  const filter = [{kind: 'records', ids: [rowAt(5), rowAt(6)]}];
  await call('batch.start', {sheetId, bundleKey: 'news-page', filter, stepIds: ['site'], again: true, cap: 0});

  await sql`update api_tokens set token_hash = ${hashToken(apiToken)}`;
  await sql`delete from auth_sessions`;
}

const dataDir = mkdtempSync(join(tmpdir(), 'winnow-dump-'));
const supervisor = new Supervisor(dataDir);
try {
  const DATABASE_URL = await startCluster(supervisor, {dataDir, password: 'dump', settings: {fsync: 'off'}});
  await migrate(DATABASE_URL);
  const services = await openServices(
    testSettings({DATABASE_URL, WINNOW_ENCRYPTION_KEY: DUMP_KEYS.encryptionKey}),
    FEATURES,
  );
  const server = await listen(services);
  process.env.WINNOW_URL = `http://127.0.0.1:${server.port}`;
  await fill(services, process.env.WINNOW_URL);
  await writeBackup(services.settings, file, {withKey: false});
  await server.close().then(services.close);
  writeFileSync(join(SURFACES, `${manifest.version}.json`), surfaceText(currentSurface()), {flag: 'wx'});
  console.log(`Recorded release ${manifest.version}.`);
} finally {
  await supervisor.stop(POSTGRES);
  rmSync(dataDir, {recursive: true, force: true});
}
