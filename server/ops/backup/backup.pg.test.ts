import {mkdtempSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {gunzipSync} from 'node:zlib';
import * as fc from 'fast-check';
import postgres from 'postgres';
import {afterAll, expect, test} from 'vitest';
import {accept} from '../../../zero-schema/review/triage/verbs.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {holds, scraps} from '../../../zero-schema/testing/properties.ts';
import {notify} from '../../core/accounts/notices.ts';
import {appliedMigrations, applyMigration, knownMigrations, migrate} from '../../core/database/migrations.ts';
import {enqueue} from '../../core/jobs/task.ts';
import {importRows} from '../../sheets/import/import-rows.ts';
import {createDatabase, startApp} from '../../testing/app.ts';
import {restoreBackup} from './restore-backup.ts';
import {storedTables, writeBackup} from './write-backup.ts';

const app = await startApp();
const {settings} = app.services;
const folder = mkdtempSync(join(tmpdir(), 'winnow-backup-'));
afterAll(() => rmSync(folder, {recursive: true}));

async function emptyDatabase() {
  const url = await createDatabase();
  const sql = postgres(url, {max: 1, onnotice: () => {}});
  return {url, sql, [Symbol.asyncDispose]: () => sql.end()};
}

async function contents(sql: postgres.Sql) {
  const tables: Record<string, unknown> = {};
  for (const {name} of await storedTables(sql))
    tables[name] = [...(await sql`select t::text from ${sql(name)} t order by 1`)];
  return tables;
}

const team = await app.team();
const sheet = await team.sample();
const recordId = sheet.idOf('Averlock');
await team.owner.call(accept, {itemId: (await team.fire(recordId)).items[0]?.id ?? ''});
await team.owner.call(setCell, {recordId, columnId: sheet.columnId('City'), text: '\\.\n\t\r\u2028 é \\N'});
await enqueue(app.sql, importRows, {sheetId: 'later'} as never, {runAt: Date.now() + 1e9});
const file = join(folder, 'whole.gz');
await writeBackup(settings, file, {withKey: false});

test('every table comes back the same, with its waiting jobs, counters and locks', async () => {
  await using copy = await emptyDatabase();
  await restoreBackup(copy.url, file);
  const restored = await contents(copy.sql);
  expect(restored.reply_bodies).not.toEqual([]);
  expect(restored).toEqual(await contents(app.sql));
  expect(await copy.sql`select payload from graphile_worker._private_jobs`).toContainEqual({
    payload: {sheetId: 'later'},
  });
  await copy.sql`insert into changes (event_id, target, row_id, before, after) select id, 'cell', '', '{}', '{}' from events`;
  await expect(copy.sql`delete from events`).rejects.toThrow('cannot be changed');
  await expect(restoreBackup(copy.url, file)).rejects.toThrow('already in use');
});

test('the encryption key is in a backup only when asked for', async () => {
  expect(gunzipSync(readFileSync(file)).toString()).not.toContain(settings.WINNOW_ENCRYPTION_KEY);
  await writeBackup(settings, join(folder, 'keyed.gz'), {withKey: true});
  expect(gunzipSync(readFileSync(join(folder, 'keyed.gz'))).toString()).toContain(settings.WINNOW_ENCRYPTION_KEY);
});

test('a backup that was cut short restores nothing', async () => {
  await using copy = await emptyDatabase();
  const whole = readFileSync(file);
  writeFileSync(join(folder, 'cut.gz'), whole.subarray(0, whole.length - 600));
  await expect(restoreBackup(copy.url, join(folder, 'cut.gz'))).rejects.toThrow('cannot be read as a Winnow backup');
  expect(await appliedMigrations(copy.sql)).toEqual([]);
});

test('an older database is offered for backup before it is migrated, and a newer one is refused', async () => {
  await using old = await emptyDatabase();
  const [first = '', second] = knownMigrations();
  await applyMigration(old.sql, first);
  const seen: unknown[] = [];
  await migrate(old.url, async next => void seen.push([next, await appliedMigrations(old.sql)]));
  expect(seen).toEqual([[second, [first]]]);
  await old.sql`insert into migrations (name) values ('9999-future.sql')`;
  await expect(migrate(old.url)).rejects.toThrow('newer Winnow');
});

test('any text comes back from a backup', async () => {
  const awkward = scraps('\\.', '\\', '\n', '\r', '\t', '\\N', '\u2028', '\u0085', '"', '😀', 'a');
  const texts = await fc.sample(fc.oneof(awkward, fc.string({unit: 'grapheme'})), {seed: 7, numRuns: 400});
  for (const text of texts) {
    await notify(app.sql, {workspaceId: team.workspaceId, userId: team.owner.userId, text: text.replaceAll('\0', '')});
  }
  await writeBackup(settings, join(folder, 'texts.gz'), {withKey: false});
  await using copy = await emptyDatabase();
  await restoreBackup(copy.url, join(folder, 'texts.gz'));
  const stored = (sql: postgres.Sql) => sql`select text from notices order by id`.values().then(rows => rows.flat());
  expect(await stored(copy.sql)).toHaveLength(texts.length);
  expect(await stored(copy.sql)).toEqual(await stored(app.sql));
});

test('a backup that is damaged anywhere restores nothing', async () => {
  await using copy = await emptyDatabase();
  const whole = readFileSync(file);
  await holds(
    // The first ten bytes are gzip's own header, part of which says nothing about the content.
    [fc.integer({min: 10, max: whole.length - 1}), fc.boolean()],
    async (at: number, isCut: boolean) => {
      writeFileSync(join(folder, 'damaged.gz'), isCut ? whole.subarray(0, at) : whole.with(at, ~whole[at]));
      await expect(restoreBackup(copy.url, join(folder, 'damaged.gz'))).rejects.toThrow(/backup/);
      expect(await appliedMigrations(copy.sql)).toEqual([]);
    },
    40,
  );
});

test('a table of many pieces comes back whole, with a row longer than a piece and rows that end as a table does', async () => {
  await app.sql`
    insert into version_drafts
    select n, repeat(md5(n::text), case when n = 7 then 100000 else 30 end) || '\\.' from generate_series(1, 4000) n`;
  const [written, read]: number[][] = [[], []];
  await writeBackup(settings, join(folder, 'long.gz'), {withKey: false, onProgress: share => written.push(share)});
  await using copy = await emptyDatabase();
  await restoreBackup(copy.url, join(folder, 'long.gz'), {onProgress: share => read.push(share)});
  const digest = (sql: postgres.Sql) =>
    sql`select count(*), md5(string_agg(t::text, '' order by id)) from version_drafts t`;
  expect([...(await digest(copy.sql))]).toEqual([...(await digest(app.sql))]);
  for (const shares of [written, read]) {
    expect(shares[0]).toBeLessThan(1);
    expect(shares.at(-1)).toBe(1);
  }
});
