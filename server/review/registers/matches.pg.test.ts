import {expect, test} from 'vitest';
import {columnPack, loadedRegister, matchPack} from '../../../zero-schema/enrich/registers/packs.ts';
import {dispatchInTransaction} from '../../core/verbs/dispatch.ts';
import {awaitBatch} from '../../enrich/batches/await-batch.ts';
import {loadTables} from '../../enrich/registers/testing/load.ts';
import {startApp, until} from '../../testing/app.ts';

const {services, sql, team} = await startApp();

const HEADERS = ['ID', 'Name', 'City', 'Website', 'Income', 'Status', 'Field'];
const HARROWGATE = ['T-1001', 'THE HARROWGATE TRUST', 'Leeds', 'harrowgate.example', '500', 'Registered', 'Arts'];
const SMITHS = ['Akron', 'Dayton'].map((city, at) => [
  `T-200${at}`,
  'Smith Family Foundation',
  city,
  '',
  `${at + 1}`,
  'Registered',
  '',
]);

async function matchedList() {
  const people = await team();
  const call = (name, args = {}, more = {}) =>
    dispatchInTransaction(services, {...people.owner.actor, ...more}, {name, args});
  const register = await loadTables(sql, people, [[HEADERS, HARROWGATE, ...SMITHS]], {edition: 'May'});
  const list = await people.importRows([
    ['Name', 'Town'],
    ['Harrowgate Trust Ltd', 'Leeds'],
    ['Smith Family Fdn', ''],
    ['Zennor Lifeboat Guild', ''],
    ['Trust of Harrowgate', 'Leeds'],
  ]);
  const authority = loadedRegister(register);
  const match = matchPack(authority);
  const fills = ['Income', 'Status', 'Field', 'Website'].map(column =>
    columnPack(authority, {column, label: column, isWebsite: column === 'Website'}),
  );
  for (const pack of [match, ...fills]) await call('pack.save', {pack});

  /** Fires a pack on the sheet, and accepts by rule. */
  async function fill({key}) {
    const aim = {sheetId: list.sheetId, bundleKey: key};
    await awaitBatch(services, (await call('batch.start', {...aim, cap: 0}, {via: 'cli'})).batchId, {});
    await call('item.accept_best', {...aim, least: 80});
    await until(async () => (await sql`select from long_writes where sheet_id = ${list.sheetId}`).length === 0);
  }
  await fill(match);
  const columnId = async name =>
    (await sql`select id from columns where sheet_id = ${list.sheetId} and name = ${name}`)[0].id;
  const cell = async (recordId, name) => (await list.record(recordId)).cells[await columnId(name)] ?? '';
  const findings = (recordId, {key}) => sql`
    select t.id, t.state, i.value, i.confidence from findings t join items i on i.id = t.item_id
    where t.record_id = ${recordId} and t.pack_key = ${key} order by i.value`;
  return {people, call, register, list, match, fills, fill, columnId, cell, findings};
}

test('sure matches are accepted by rule, doubtful ones wait, and two records with one match are duplicates', async () => {
  const {call, list, match, cell, findings} = await matchedList();
  const [harrowgate, smith, zennor, again] = list.recordIds;
  expect(await Promise.all(list.recordIds.map(id => cell(id, 'Register ID')))).toEqual(['T-1001', '', '', 'T-1001']);
  expect(await findings(smith, match)).toMatchObject([
    {value: 'T-2000', state: 'pending'},
    {value: 'T-2001', state: 'pending'},
  ]);
  expect(await sql`select status, reason from fires where record_id = ${zennor}`).toMatchObject([
    {status: 'not_found', reason: 'Not in this register (trusts).'},
  ]);
  expect((await call('sheet.duplicates', {sheetId: list.sheetId})).groups).toEqual([
    {reason: 'match', recordIds: [harrowgate, again]},
  ]);
});

test('fills cite the row and edition, and a website from the register becomes the record’s', async () => {
  const {list, fills, fill, columnId, cell} = await matchedList();
  for (const pack of fills) await fill(pack);
  const [harrowgate, smith] = list.recordIds;
  expect([await cell(harrowgate, 'Income'), await cell(smith, 'Income')]).toEqual(['500', '']);
  const {sources} = await list.record(harrowgate);
  expect(sources[await columnId('Income')].evidence.quote).toBe('Income: 500 (trusts, edition May, row 1)');
  expect(await cell(harrowgate, 'Website')).toBe('https://harrowgate.example/');
  expect(await sql`select website_column_id as id from sheets where id = ${list.sheetId}`).toMatchObject([
    {id: await columnId('Website')},
  ]);
});

test('taking back a match takes back its fills, but for those that a person edited or checked', async () => {
  const {call, list, match, fills, fill, columnId, cell, findings} = await matchedList();
  for (const pack of fills) await fill(pack);
  const [recordId] = list.recordIds;
  const row = () =>
    Promise.all(['Register ID', 'Income', 'Status', 'Field', 'Website'].map(name => cell(recordId, name)));
  await call('cell.set', {recordId, columnId: await columnId('Income'), text: '650'});
  await call('item.accept', {itemId: (await findings(recordId, fills[2]))[0].id});
  const before = await row();
  const discard = async () => call('item.discard', {itemId: (await findings(recordId, match))[0].id});

  await discard();
  expect(await row()).toEqual(['', '650', '', 'Arts', '']);
  await call('edit.undo', {sheetId: list.sheetId});
  expect(await row()).toEqual(before);
  await discard();
  expect(await row()).toEqual(['', '650', '', 'Arts', '']);

  // The new entry has the same status, which must not count as discarded.
  await call('register.pick', {recordId, packKey: match.key, id: 'T-2001'});
  await fill(fills[1]);
  expect(await row()).toEqual(['T-2001', '650', 'Registered', 'Arts', '']);
  expect((await list.record(recordId)).sources[await columnId('Status')].evidence.quote).toContain('row 3');
  await expect(call('register.pick', {recordId, packKey: match.key, id: 'T-2000'})).rejects.toThrow('now holds T-2001');
});

test('a new edition keeps the matches, and its changes appear in What’s new', async () => {
  const {people, call, register, list, match, fills, fill, cell} = await matchedList();
  const [harrowgate, smith] = list.recordIds;
  await call('register.pick', {recordId: smith, packKey: match.key, id: 'T-2000'});
  await fill(fills[0]);
  const changed = HARROWGATE.with(4, '900').with(5, 'Removed');
  await loadTables(sql, people, [[HEADERS, SMITHS[1], changed]], {registerId: register.id, edition: 'June'});
  const updates = await until(async () => {
    const {rows: updates} = await call('updates.list', {sheetId: list.sheetId});
    return updates.length === 5 && updates;
  });
  const of = id =>
    updates
      .filter(({recordId}) => recordId === id)
      .map(({title, excerpt}) => [title, excerpt])
      .sort();
  expect(of(harrowgate)).toEqual([
    ['Income is now 900', 'Income: 900 (trusts, edition June, row 2)'],
    ['Its entry in trusts has changed', 'Status: Registered → Removed'],
  ]);
  expect(of(smith)).toEqual([['No longer in trusts', 'Edition June has no entry T-2000. The match stays.']]);
  expect([await cell(harrowgate, 'Register ID'), await cell(harrowgate, 'Income')]).toEqual(['T-1001', '500']);
});

test('Fill columns offers the sample’s register, then its columns, and its website lets the site be read', async () => {
  const people = await team();
  const call = (name, args) => dispatchInTransaction(services, people.editor.actor, {name, args});
  const {sheetId, idOf, record} = await people.sample();
  const offered = async name =>
    (await call('fill.offers', {sheetId})).offers.find(
      ({pack, group}) => pack.name === name && /register/i.test(group),
    );
  async function fill({pack}) {
    await awaitBatch(services, (await call('fill.try', {sheetId, choices: [{packKey: pack.key}]})).batchId, {});
    await awaitBatch(
      services,
      (await call('fill.start', {sheetId, packKeys: [pack.key], acceptAbove: 80})).batchId,
      {},
    );
  }
  const recordId = idOf('Oxbury Lane');
  const holds = pattern =>
    until(async () => Object.values((await record(recordId)).cells).some(text => pattern.test(text)));

  expect(await offered('Income')).toBeUndefined();
  await fill(await offered('Match in Sample register'));
  await holds(/^SR-/);
  await expect(people.fire(recordId)).rejects.toThrow('website');
  await fill(await offered('Website'));
  await holds(/^https:\/\/oxburylane\.example/);
  expect((await people.fire(recordId)).status).toBe('found');
});
