import postgres from 'postgres';
import {expect, onTestFinished, test} from 'vitest';
import {MAX_WHOLE_FILE_BYTES} from '../../../zero-schema/core/limits.ts';
import {serve} from '../../core/accounts/testing/serve.ts';
import {applyMigration, knownMigrations, migrate} from '../../core/database/migrations.ts';
import {createDatabase, startApp} from '../../testing/app.ts';
import {readUpload} from './readings.ts';
import {getUpload, storeUpload} from './uploads.ts';

const app = await startApp();
const {origin, join} = await serve(app.services);

/** Over two megabytes, with letters of two bytes for the ends of parts to fall inside. */
const rows = Array.from({length: 2200}, (_, n) => [`Org ${n}`, 'é'.repeat(500)]);
const file = Buffer.from(`Name,Notes\n${rows.join('\n')}`);

async function sender() {
  const {workspaceId} = await app.team();
  const {cookie} = await join(workspaceId, 'editor');
  const send = async (query: string, body: BodyInit) =>
    (await fetch(`${origin}/api/uploads?${query}`, {method: 'POST', headers: {origin, cookie}, body})).json();
  return {workspaceId, send};
}

test('a file that is sent in parts is read whole, though its start was read before', async () => {
  const {workspaceId, send} = await sender();
  const {uploadId} = await send('name=list.csv', file.subarray(0, 1_500_001));
  expect((await readUpload(app.sql, {workspaceId, uploadId}, {})).rows.length).toBeLessThan(rows.length);
  expect(await send(`uploadId=${uploadId}&start=1500001`, file.subarray(1_500_001))).toEqual({uploadId});
  expect((await readUpload(app.sql, {workspaceId, uploadId}, {})).rows).toEqual(rows);
});

test('a part that is out of place, or from another workspace, is refused and changes nothing', async () => {
  const [{workspaceId, send}, stranger] = [await sender(), await sender()];
  const {uploadId} = await send('name=list.csv', 'Name\n');
  expect((await send(`uploadId=${uploadId}&start=0`, 'Alder')).error.message).toContain('start=5');
  expect((await send(`uploadId=${uploadId}`, 'Alder')).error.code).toBe('invalid');
  expect((await stranger.send(`uploadId=${uploadId}&start=5`, 'Alder')).error.code).toBe('not-found');
  expect(String((await getUpload(app.sql, {workspaceId, uploadId})).bytes)).toBe('Name\n');
});

test('a file that breaks off leaves nothing', async () => {
  const {workspaceId} = await app.team();
  function* broken() {
    yield file;
    throw new Error('The line went dead.');
  }
  await expect(storeUpload(app.sql, workspaceId, 'list.csv', broken())).rejects.toThrow('went dead');
  expect(await app.sql`select from uploads where workspace_id = ${workspaceId}`).toHaveLength(0);
});

test('a file that has to be held whole is refused by its size', async () => {
  const {workspaceId} = await app.team();
  const uploadId = await storeUpload(app.sql, workspaceId, 'answers.json', Buffer.from('[]'));
  await app.sql`update uploads set size = ${MAX_WHOLE_FILE_BYTES + 1} where id = ${uploadId}`;
  await expect(getUpload(app.sql, {workspaceId, uploadId})).rejects.toThrow(/is 101 MB.*limit.* 100 MB/);
});

test('uploads that were stored in one piece still open', async () => {
  const url = await createDatabase();
  const sql = postgres(url, {max: 1, onnotice: () => {}});
  onTestFinished(() => sql.end());
  for (const name of knownMigrations().filter(name => name < '0073')) await sql.begin(tx => applyMigration(tx, name));
  await sql`insert into workspaces (id, name) values ('w', 'Team')`;
  const stored = Object.entries({long: file, empty: Buffer.alloc(0)});
  for (const [id, bytes] of stored) await sql`insert into uploads values (${id}, 'w', 'list.csv', ${bytes})`;
  await migrate(url);
  for (const [uploadId, bytes] of stored)
    expect((await getUpload(sql, {workspaceId: 'w', uploadId})).bytes.equals(bytes)).toBe(true);
});
