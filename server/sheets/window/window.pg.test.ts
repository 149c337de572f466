import {once} from 'node:events';
import * as fc from 'fast-check';
import {describe, expect, test} from 'vitest';
import {compileMeasure} from '../../../zero-schema/sheets/filters/measure.ts';
import {serve} from '../../core/accounts/testing/serve.ts';
import {startApp, until} from '../../testing/app.ts';
import {getFilterContext} from '../filters/scan-records.ts';
import {sortedRecords} from '../filters/sorted-records.ts';
import {Indexes} from './indexes.ts';
import {openWindow} from './testing/open-window.ts';

const app = await startApp();
const {sql} = app;
// Two servers, which share nothing but Postgres.
const [east, west] = [await serve(app.services), await serve(app.services)];
const team = await app.team();
const person = await east.join(team.workspaceId, 'viewer');

/** Records a, b, c and d, with these names and no notes. */
async function open(names = ['Wren', 'Alder', 'Moss', 'Fern']) {
  const {sheetId, columnId} = await team.importRows([
    ['Name', 'Note'],
    ['Replaced', 'x'],
  ]);
  const [name, note] = [columnId('Name'), columnId('Note')];
  await sql`delete from records where sheet_id = ${sheetId}`;
  const id = (letter: string) => `${sheetId}.${letter}`;
  const add = (letter: string, position: number, text: string, on = sql) => on`
    insert into records (id, workspace_id, sheet_id, position, cells)
    values (${id(letter)}, ${team.workspaceId}, ${sheetId}, ${position}, jsonb_build_object(${name}::text, ${text}::text))`;
  const put = (letters: string, column: string, text: string, on = sql) => on`
    update records set cells = cells || jsonb_build_object(${column}::text, ${text}::text)
    where id = any(${[...letters].map(id)}::text[])`;
  for (const [index, text] of names.entries()) await add('abcd'.charAt(index), index, text);
  const window = await openWindow(east, sheetId, person);
  const letters = (ids: string[]) => ids.map(each => each.split('.').at(-1)).join('');
  return {
    ...{sheetId, name, note, id, add, put, window, letters},
    shown: async () => letters((await window.frame()).runs[0][1]),
    lacksNote: [{kind: 'missing', columnId: note}],
    byName: [{columnId: name, descending: false}],
  };
}

describe('under a filter', () => {
  test('rows at or above the cursor are held until settled, and those below go at once', async () => {
    const {window, put, shown, id, note, lacksNote} = await open();
    await window.arrange(lacksNote);
    await window.hold(id('b'));
    await put('abc', note, 'done');
    expect(await shown()).toBe('abd');
    window.send({kind: 'settle', keepId: id('b')});
    expect(await shown()).toBe('bd');
    window.send({kind: 'settle'});
    expect([await shown(), window.heard.frame.lost]).toEqual(['d', [id('b')]]);
  });

  test('a row that starts to match above the cursor waits, and one that is edited back is no longer held', async () => {
    const {window, put, shown, id, note, lacksNote} = await open();
    await put('a', note, 'done');
    await window.arrange(lacksNote);
    await window.hold(id('c'));
    await put('a', note, '');
    await put('c', note, 'done');
    expect((await window.frame()).held).toEqual({count: 2, ids: [id('c')]});
    await put('c', note, '');
    expect([await shown(), window.heard.frame.held.count]).toEqual(['bcd', 1]);
    window.send({kind: 'settle'});
    expect(await shown()).toBe('abcd');
  });

  test('every row of a selected range is held', async () => {
    const {window, put, shown, id, note, lacksNote} = await open();
    await window.arrange(lacksNote);
    await window.hold(id('a'), id('c'));
    await put('abcd', note, 'pasted');
    expect(await shown()).toBe('abc');
  });

  test('a column that comes to be read another way holds rows, and a new filter lets them go', async () => {
    const {window, shown, id, name} = await open(['2 units', '10', '3', '4 units']);
    await window.arrange([{kind: 'range', columnId: name, min: '1'}]);
    await window.hold(id('b'));
    await sql`update columns set type = 'number' where id = ${name}`;
    expect(await shown()).toBe('abc');
    await window.arrange([{kind: 'range', columnId: name, min: '2'}]);
    expect(await shown()).toBe('bc');
  });

  test('a row that is gone to is shown, across a change of filter and before it is saved', async () => {
    const {window, add, shown, id} = await open();
    const arranged = window.arrange([{kind: 'search', text: 'wren'}]);
    window.send({kind: 'reveal', recordId: id('c')});
    await arranged;
    window.send({kind: 'reveal', recordId: id('e')});
    expect((await window.hold(id('e'))).lost).toEqual([]);
    await add('e', 9, 'Aspen');
    expect(await shown()).toBe('ace');
  });
});

describe('under a sort', () => {
  test('an edited row stays put until it is sorted again, whatever the filter', async () => {
    const {window, put, shown, name, byName, lacksNote} = await open();
    const state = async () => [await shown(), window.heard.frame.unsorted];
    await window.arrange([], byName);
    await put('d', name, 'Gorse');
    expect(await state()).toEqual(['bdca', false]);
    await put('b', name, 'Yew');
    await window.arrange(lacksNote, byName);
    expect(await state()).toEqual(['bdca', true]);
    await window.arrange(lacksNote, byName, true);
    expect(await state()).toEqual(['dcab', false]);
  });

  test('adding and removing records moves no other row', async () => {
    const {window, add, shown, id, byName} = await open();
    await window.arrange([], byName);
    await add('e', 9, 'Aspen');
    await add('f', 2.5, 'Moss');
    await add('g', -1, 'Reed');
    expect(await shown()).toBe('gbdcfae');
    await sql`update records set archived_at = now() where id = ${id('d')}`;
    expect(await shown()).toBe('gbcfae');
  });
});

test('a change that commits after a later one is not missed', async () => {
  const {window, put, shown, note, lacksNote} = await open();
  await window.arrange(lacksNote);
  await sql.begin(async slow => {
    await put('a', note, 'first to begin', slow);
    await put('b', note, 'first to commit');
    expect(await shown()).toBe('acd');
  });
  expect(await shown()).toBe('cd');
});

test('after any changes, both servers show and count what a fresh reading of Postgres does', async () => {
  const {sheetId, window, add, put, id, name, note, byName} = await open();
  const other = await openWindow(west, sheetId, person);
  const context = await app.db.transaction(tx => getFilterContext({tx, actor: team}, sheetId));
  const letter = fc.constantFrom(...'abcdefgh');
  const text = fc.constantFrom('', 'Fund 9', 'Fund 10', 'Héron', 'heron fund');
  const filters = [
    [],
    [{kind: 'filled', columnId: note}],
    [{kind: 'search', text: 'heron'}],
    [{kind: 'values', columnId: name, values: ['Fund 9'], not: true}],
  ];
  for (const each of [window, other]) each.send({kind: 'count', measures: filters.map((filter, at) => [at, {filter}])});
  const change = fc.oneof(
    fc.tuple(letter, fc.constantFrom(name, note), text).map(args => () => put(...args)),
    fc.tuple(letter, fc.integer({min: -50, max: 50}), text).map(args => () => add(...args).catch(() => {})),
    fc.tuple(letter, fc.boolean()).map(
      ([at, gone]) =>
        () =>
          sql`update records set archived_at = ${gone ? sql`now()` : null} where id = ${id(at)}`,
    ),
    fc.tuple(letter, fc.integer({min: -50, max: 50})).map(
      ([at, to]) =>
        () =>
          sql`update records set position = ${to} where id = ${id(at)}`,
    ),
    letter.map(at => () => sql`delete from records where id = ${id(at)}`),
  );
  const fresh = async (filter, sort) =>
    (await Array.fromAsync(sortedRecords(sql, context, {filter, sort}))).flat().map(record => record.id);
  await fc.assert(
    fc.asyncProperty(
      fc.array(change, {maxLength: 6}),
      fc.constantFrom(...filters),
      fc.constantFrom([], byName),
      async (changes, filter, sort) => {
        for (const make of changes) await make();
        for (const each of [window, other]) {
          expect((await each.arrange(filter, sort, true)).runs[0][1]).toEqual(await fresh(filter, sort));
          for (const [at, counted] of filters.entries())
            expect(each.heard.counts.get(at)).toBe((await fresh(counted, [])).length);
        }
      },
    ),
    {seed: 23, numRuns: 30},
  );
});

describe('on a long sheet', () => {
  async function openLong(count: number) {
    const sheet = await open([]);
    await sql`
      insert into records (id, workspace_id, sheet_id, position, cells)
      select ${sheet.sheetId} || '.' || n, ${team.workspaceId}, ${sheet.sheetId}, n, jsonb_build_object(
        ${sheet.name}::text, 'Fund ' || n, ${sheet.note}::text, case when n % 10000 = 0 then '' else 'kind ' || n % 3 end)
      from generate_series(1, ${count}::int) n`;
    return sheet;
  }

  test('a browser is sent a window, and asks for what lies beyond it', async () => {
    const {window, id, name, note, lacksNote} = await openLong(20_000);
    window.send({kind: 'look', top: 9000, hands: [id('3000')], withRows: false});
    const {length, runs} = await window.arrange([], [{columnId: name, descending: true}]);
    expect([length, runs.map(([start, ids]) => [start, ids[0], ids.length])]).toEqual([
      20_000,
      [
        [0, id('20000'), 50],
        [8700, id('11300'), 750],
        [16_950, id('3050'), 150],
        [19_950, id('50'), 50],
      ],
    ]);
    expect(window.heard.rows.map(row => row.id)).toContain(id('11000'));

    expect(await window.ask({what: 'next', measure: {filter: lacksNote}, fromId: id('19999'), by: 1})).toEqual({
      id: id('10000'),
      previousId: id('10001'),
    });
    expect(await window.ask({what: 'cells', fromId: id('10001'), count: 2, columnIds: [note]})).toEqual([
      {id: id('10001'), texts: ['kind 2'], isBlank: false},
      {id: id('10000'), texts: [''], isBlank: true},
    ]);
    expect(await window.ask({what: 'values', columnId: note, filter: [], part: 'KIND', chosen: ['', 'none']})).toEqual({
      distinct: 4,
      matching: 3,
      commonest: [
        ['kind 1', 6666],
        ['kind 2', 6666],
        ['kind 0', 6666],
      ],
      chosen: [
        ['', 2],
        ['none', 0],
      ],
    });
    expect((await window.ask({what: 'named', text: '19999 fund'})).map(row => row.id)).toEqual([id('19999')]);
    await expect(window.ask({what: 'cells', fromId: id('gone'), columnIds: []})).rejects.toThrow('Select them again');

    // All of a view is its filter, less a row that has come to match above the cursor and is not shown.
    const filled = [{kind: 'filled', columnId: note}];
    await window.arrange(filled);
    await window.hold(id('15000'));
    await sql`update records set cells = cells || jsonb_build_object(${note}::text, 'now') where id = ${id('10000')}`;
    expect(await window.ask({what: 'filter'})).toEqual([...filled, {kind: 'records', ids: [id('10000')], not: true}]);
  });

  test('what a server keeps is bounded, but for what is in use', async () => {
    const {sheetId, name} = await openLong(2000);
    const indexes = new Indexes(app.services, 300_000);
    const {opened, release} = indexes.use(team.workspaceId, sheetId, () => {});
    const index = await opened;
    const tallyOf = (text: string) =>
      index.tally(compileMeasure({filter: [{kind: 'contains', columnId: name, text}]}, index.context));
    const inUse = await tallyOf('fund 1999');
    inUse.users++;
    for (let n = 0; n < 100; n++) await tallyOf(String(n));
    indexes.trim();
    const kept = [...index.kept.values()];
    expect(index.slots.bytes + kept.reduce((sum, {bytes}) => sum + bytes, 0)).toBeLessThanOrEqual(300_000);
    expect([kept.includes(inUse), inUse.total, (await tallyOf('0')).total, (await tallyOf('200')).total]).toEqual([
      true,
      1,
      452,
      3,
    ]);
    release();
    indexes.close();
  });
});

test('a window opens only on a sheet of one’s own workspace, and closes on nonsense or when the sheet goes', async () => {
  const {sheetId, window} = await open();
  const stranger = await east.join((await app.team()).workspaceId, 'owner');
  await expect(openWindow(east, sheetId, stranger)).rejects.toThrow('404');

  window.send({kind: 'arrange', filter: 'everything'});
  expect((await once(window.socket, 'close'))[0]).toBe(1008);

  const second = await openWindow(west, sheetId, person);
  await second.arrange();
  await sql`delete from sheets where id = ${sheetId}`;
  await until(() => second.socket.readyState === second.socket.CLOSED);
});
