import {existsSync, readFileSync, rmSync} from 'node:fs';
import {join} from 'node:path';
import type {Page, WebSocketRoute} from '@playwright/test';
import type postgres from 'postgres';
import {readRunning} from '../../server/ops/launcher/data-folder.ts';
import {importSheet} from '../../zero-schema/sheets/import/verbs.ts';
import {expect, type Team} from '../support/fixtures.ts';
import {cell, openSameSheet, row, saved, typeInCell} from '../support/sheet.ts';
import startStack from '../support/stack.ts';
import {holdUp, IMPORT_ROWS} from './hold-up.ts';
import {
  acceptButton,
  acceptFirstRow,
  callVerb,
  csvOf,
  fireOn,
  openPaidList,
  post,
  type Search,
  testOn,
} from './scene.ts';

const test = testOn(startStack);

const BATCH_ROWS = 10;
const RECOVERY_MS = 60_000;

const dataDir = () => process.env.WINNOW_DATA_DIR ?? '';
const pidOf = (child: string) => readRunning(dataDir())?.children[child];
const restarted = (child: string, oldPid?: number) => expect.poll(() => pidOf(child) ?? oldPid).not.toBe(oldPid);

type Fixtures = {team: Team; sql: postgres.Sql; search: Search};
type Fault = {
  /** Before the sheet is opened. */
  prepare?(page: Page): Promise<unknown>;
  strike(page: Page): Promise<unknown>;
  recover(page: Page): Promise<unknown>;
  /** Whether paid replies can be lost with it. */
  losesReplies?: boolean;
};

/** Strikes while an edit, an accept, an import and paid requests are all half done, then checks each of them. */
async function survive({team, sql, search}: Fixtures, fault: Fault) {
  const [{page: owner}, {page: colleague}] = await Promise.all([team.join('owner'), team.join('editor')]);
  const pages = [owner, colleague];
  await fault.prepare?.(owner);
  const sheetId = await openPaidList(owner, colleague, search, BATCH_ROWS + 2);
  let loads = 0;
  for (const page of pages) page.on('load', () => loads++);

  await Promise.all([acceptFirstRow(owner), fireOn(colleague, 'hit2.example')]);
  await typeInCell(owner, 'hit3.example', 'Name', 'Confirmed before');
  await expect(row(colleague, 'Confirmed before')).toBeVisible();

  const held = await holdUp(sql, [`${sheetId}-1`, `${sheetId}-2`]);
  const {uploadId} = await (await post(owner, 'uploads?name=Long.csv', Buffer.from(csvOf(IMPORT_ROWS)))).json();
  const {sheetId: longId} = await callVerb(owner, importSheet.name, {uploadId, name: 'Long'});
  const longSheet = async () => {
    const [sheet] = await sql`
      select status, name_column_id as "columnId", (select count(*)::int from records where sheet_id = s.id) as rows
      from sheets s where id = ${longId}`;
    return sheet;
  };
  await typeInCell(owner, 'hit1.example', 'Name', 'Typed during');
  await acceptButton(colleague).click();
  await expect.poll(held.waiting).toBe(3);

  const half = await longSheet();
  expect(half?.status).toBe('importing');
  expect(half?.rows).toBeGreaterThan(0);
  const uses = {
    'verbs/cell.set': {recordId: `${longId}-1`, columnId: half?.columnId, text: 'x'},
    'verbs/fire.start': {recordId: `${longId}-1`, packKey: 'mention'},
    'verbs/batch.start': {sheetId: longId, bundleKey: 'mention'},
    'verbs/version.promote': {sheetId: longId, name: 'Half'},
    'verbs/sheet.duplicate': {sheetId: longId},
    [`sheets/${longId}/export`]: {},
  };
  for (const [path, body] of Object.entries(uses)) {
    expect(await (await post(owner, path, body)).text(), path).toMatch(/^\{"error".*import/i);
  }

  search.hold();
  const {batchId} = await callVerb(owner, 'batch.start', {sheetId, bundleKey: 'mention', cap: 100});
  await expect.poll(() => search.requests.length, {intervals: [50]}).toBeGreaterThanOrEqual(4);

  const struckAt = Date.now();
  await fault.strike(owner);
  await held.release();
  search.release();
  await fault.recover(owner);

  await expect(async () => {
    expect(await longSheet()).toMatchObject({status: 'ready', rows: IMPORT_ROWS});
    const [batch] = await sql`select status, spent::int from batches where id = ${batchId}`;
    expect(batch).toEqual({status: 'done', spent: BATCH_ROWS});
  }).toPass({timeout: RECOVERY_MS, intervals: [500]});

  const fires = await sql`select status, cause from fires where batch_id = ${batchId}`;
  const found = fires.filter(({status}) => status === 'found').length;
  const unknown = fires.filter(({cause}) => cause === 'unknown-fate').length;
  expect(fires).toHaveLength(BATCH_ROWS);
  expect(found + (fault.losesReplies ? unknown : 0), JSON.stringify(fires)).toBe(BATCH_ROWS);
  // Nothing was sent twice, so nothing was paid for twice.
  expect(search.queries()).toEqual([...new Set(search.queries())]);
  const items = await sql`select record_id from items where sheet_id = ${sheetId}`;
  expect(items).toHaveLength(found + 2);

  for (const page of pages) {
    await expect(row(page, 'hit1.example')).toContainText('Typed during');
    await expect(row(page, 'hit3.example')).toContainText('Confirmed before');
    for (const website of ['hit1.example', 'hit2.example']) {
      await expect(await cell(page, website, 'SerpApi')).toHaveText('✓ Accepted');
    }
    await expect(page.getByRole('button', {name: `To review ${found}`})).toBeVisible();
    await expect(row(page, /Queued|Firing/)).toHaveCount(0);
    await saved(page);
  }
  await typeInCell(owner, 'hit2.example', 'Name', 'Typed after');
  await expect(row(colleague, 'hit2.example')).toContainText('Typed after');
  const recoveryMs = Date.now() - struckAt;
  console.log(`All work was done and on both screens ${(recoveryMs / 1000).toFixed(1)} s after the fault.`);
  expect(recoveryMs).toBeLessThan(RECOVERY_MS);
  const {spent} = await callVerb(owner, 'spend.month', {});
  expect(spent).toBe(BATCH_ROWS + 2);

  const events = await sql`
    select coalesce(args->>'text', verb) as what from events
    where sheet_id = ${sheetId} and verb in ('cell.set', 'item.accept')`;
  const whats = events.map(({what}) => what);
  expect(whats.filter(what => what === 'item.accept')).toHaveLength(2);
  const edits = whats.filter(what => what !== 'item.accept');
  expect(edits).toEqual([...new Set(edits)]);
  expect(edits).toEqual(expect.arrayContaining(['Confirmed before', 'Typed during', 'Typed after']));
  expect(loads).toBe(0);
  return {colleague};
}

for (const child of ['postgres', 'server', 'zero-cache', 'worker']) {
  test(`${child} is killed during an edit, an accept, an import and a paid batch`, async ({team, sql, search}) => {
    const pid = pidOf(child);
    if (!pid) throw new Error(`${child} is not running.`);
    await survive(
      {team, sql, search},
      {
        strike: async () => process.kill(pid, 'SIGKILL'),
        recover: () => restarted(child, pid),
        losesReplies: child === 'worker' || child === 'postgres',
      },
    );
    // The worker goes on, or says why it stops. It never ends in a bare stack trace.
    const log = readFileSync(join(dataDir(), 'logs', 'worker.log'), 'utf8');
    expect(log.split('\n').filter(line => !/^(\{"level"|\(|$)/.test(line))).toEqual([]);
  });
}

test('a browser’s connection is cut, and what is typed meanwhile arrives once', async ({team, sql, search}) => {
  const sockets: WebSocketRoute[] = [];
  let isCut = false;
  const {colleague} = await survive(
    {team, sql, search},
    {
      prepare: page =>
        page.routeWebSocket(/./, socket => (isCut ? socket.close() : sockets.push(socket, socket.connectToServer()))),
      async strike(page) {
        isCut = true;
        await page.context().setOffline(true);
        await Promise.all(sockets.map(socket => socket.close()));
      },
      async recover(page) {
        await expect(page.getByLabel('Sync status')).toContainText('Offline');
        await typeInCell(page, 'hit4.example', 'Name', 'Typed offline');
        await expect(page.getByLabel('Sync status')).toContainText(/changes? waiting/);
        isCut = false;
        await page.context().setOffline(false);
      },
    },
  );
  await expect(row(colleague, 'hit4.example')).toContainText('Typed offline');
});

test('a deleted replica is rebuilt', async ({team, sql, search}) => {
  const replica = join(dataDir(), 'replica');
  const pid = pidOf('zero-cache');
  const {colleague} = await survive(
    {team, sql, search},
    {strike: async () => rmSync(replica, {recursive: true}), recover: () => restarted('zero-cache', pid)},
  );
  expect(existsSync(join(replica, 'zero.db'))).toBe(true);
  // A browser with nothing stored gets the rows from before the loss out of the new replica.
  const {page} = await team.join('viewer');
  await openSameSheet(page, colleague);
  await expect(row(page, 'hit3.example')).toContainText('Confirmed before');
});
