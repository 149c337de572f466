import {expect, test} from 'vitest';
import {
  listRegisters,
  loadRegister,
  previewRegister,
  readEntry,
  removeRegister,
  searchRegister,
  stopLoading,
} from '../../../zero-schema/enrich/registers/verbs.ts';
import {startApp, until} from '../../testing/app.ts';
import {loadTables, storeTable} from './testing/load.ts';

const {sql, team} = await startApp();

const TRUSTS = [
  ['Row kind', 'Ref no', 'Organisation', 'Former names', 'Town', 'Post code', 'Homepage', 'Notes'],
  ['trust', 'T-1001', 'Harrowgate Trust', 'Harrow Fund; HGT', 'Leeds', 'LS1 4AB', 'harrowgate.example', 'a\\b\tc\nd'],
  ['trust', 'T-1002', 'Wren Society', '', 'York', 'YO1 7HH', 'wren.example', ''],
];
const IRS = [
  'EIN',
  'NAME',
  'STREET',
  'CITY',
  'STATE',
  'ZIP',
  'SUBSECTION',
  'FOUNDATION',
  'INCOME_AMT',
  'NTEE_CD',
  'SORT_NAME',
];

const search = async ({viewer}, {id}, query) =>
  (await viewer.call(searchRegister, {registerId: id, query})).candidates.map(each => each.id);
const facts = async ({viewer}, register, id) =>
  Object.fromEntries(
    (await viewer.call(readEntry, {registerId: register.id, id})).facts.map(({label, value}) => [label, value]),
  );

test('guesses the columns of any table, and finds a row by each of them', async () => {
  const people = await team();
  const {roles} = await people.editor.call(previewRegister, {fileId: await storeTable(sql, people, TRUSTS)});
  expect(roles).toMatchObject({
    id: ['Ref no'],
    name: ['Organisation'],
    aliases: ['Former names'],
    city: ['Town'],
    postcode: ['Post code'],
    website: ['Homepage'],
  });
  const register = await loadTables(sql, people, [[...TRUSTS, ['trust', 'T-1003', '']]]);
  expect(register).toMatchObject({name: 'trusts', edition: {rowCount: 2, skipped: 1}, next: null});
  for (const query of ['harrowgate', 'Harrow Fund', 't1001', 'www.harrowgate.example'])
    expect((await search(people, register, query))[0]).toBe('T-1001');
  expect((await facts(people, register, 'T-1001')).Notes).toBe('a\\b\tc\nd');
});

test('recognises the IRS file, in several parts, and puts its codes into words', async () => {
  const people = await team();
  const register = await loadTables(sql, people, [
    [IRS, ['12345678', 'MEADE FDN', '1 ELM ST', 'SALEM', 'MA', '01970', '03', '04', '5000', 'T22', '']],
    [IRS, ['987654321', 'WREN CLUB', '2 OAK ST', 'RENO', 'NV', '89502', '07', '00', '', 'N50', '']],
  ]);
  expect(register).toMatchObject({name: 'IRS exempt organisations', edition: {rowCount: 2, layout: {known: 'irs'}}});
  expect(await search(people, register, 'Meade Foundation')).toEqual(['012345678']);
  expect(await facts(people, register, '01-2345678')).toMatchObject({
    Field: 'Philanthropy and grantmaking: private grantmaking foundations (T22)',
    'Foundation type': 'Private non-operating foundation',
    'Tax subsection': '501(c)(3)',
  });
});

test('tells the Charity Commission’s linked charities from their parent', async () => {
  const people = await team();
  const lines = [
    'organisation_number\tregistered_charity_number\tlinked_charity_number\tcharity_name\tcharity_registration_status\tdate_of_registration',
    '2\t200027\t1\tMARLOW BREAD DOLE\tRemoved\t1962-05-17 00:00:00.0000000',
    '1\t200027\t0\tMARLOW ALMSHOUSES\tRegistered\t1962-05-17 00:00:00.0000000',
  ];
  const register = await loadTables(sql, people, [lines.join('\r\n')]);
  expect((await search(people, register, '200027')).sort()).toEqual(['200027', '200027-1']);
  expect(await facts(people, register, '200027')).toMatchObject({
    'Official name': 'MARLOW ALMSHOUSES',
    'Registered on': '1962-05-17',
  });
});

test('an edition that fails names the cause and leaves the old one in use', async () => {
  const people = await team();
  const {id} = await loadTables(sql, people, [TRUSTS], {edition: 'May'});
  const register = await loadTables(
    sql,
    people,
    [
      TRUSTS,
      [
        ['ID', 'Name'],
        ['1', 'Other'],
      ],
    ],
    {registerId: id},
  );
  expect(register).toMatchObject({
    edition: {label: 'May'},
    next: {status: 'failed', error: 'part 2.csv: Its headers are not those of trusts.csv.'},
  });
  expect(await search(people, register, 'Wren Society')).toEqual(['T-1002']);
  await people.editor.call(stopLoading, {registerId: id});
  expect((await people.viewer.call(listRegisters, {})).registers).toMatchObject([
    {edition: {label: 'May'}, next: null},
  ]);
});

test('refuses columns that would not do, or that would break the matches', async () => {
  const people = await team();
  const load = async (table, args) =>
    people.editor.call(loadRegister, {fileIds: [await storeTable(sql, people, table)], ...args});
  await expect(load([['Name'], ['Wren Society']])).rejects.toThrow('needs one ID column');
  await expect(load([['ID', 'Name']])).rejects.toThrow('has no rows');
  await expect(load(TRUSTS, {roles: {id: ['Ref'], name: ['Organisation']}})).rejects.toThrow('no column called “Ref”');
  const {id} = await loadTables(sql, people, [TRUSTS]);
  await expect(load(TRUSTS, {registerId: id, roles: {id: ['Homepage'], name: ['Organisation']}})).rejects.toThrow(
    'must stay the ID',
  );
});

test('a removed register leaves no rows behind, and none was ever published', async () => {
  const people = await team();
  const {id} = await loadTables(sql, people, [TRUSTS]);
  const [edition] = await sql`select id from register_editions where register_id = ${id}`;
  await people.editor.call(removeRegister, {registerId: id});
  await until(async () => (await sql`select from register_editions where id = ${edition.id}`).length === 0);
  expect(
    await sql`select from register_rows where edition_id = ${edition.id} union all select from register_terms where edition_id = ${edition.id}`,
  ).toHaveLength(0);
  expect(await sql`select from pg_publication_tables where tablename like 'register%'`).toHaveLength(0);
});
