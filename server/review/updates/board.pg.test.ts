import {expect, test} from 'vitest';
import {accept, discard} from '../../../zero-schema/review/triage/verbs.ts';
import {
  countNew,
  dismissUpdates,
  listClosing,
  listUnchecked,
  readBoard,
  readCheck,
  readUpdates,
  setMonthLater,
  startCheck,
} from '../../../zero-schema/review/updates/verbs.ts';
import {startApp, until} from '../../testing/app.ts';

const app = await startApp();
const {owner, viewer, sample, importRows} = await app.team();
const sheet = await sample();
const {sheetId} = sheet;
const KEPT = ['Averlock', 'Brackwater', 'Copper Wren', 'Pellinore', 'Slate Otter', 'Dunmarrow'].map(sheet.idOf);
await app.sql`update records set archived_at = now() where sheet_id = ${sheetId} and id <> all(${KEPT}::text[])`;
const board = (args = {}) => viewer.call(readBoard, {sheetId, ...args});
const titles = ({groups}) => groups.flatMap(({updates}) => updates.map(({title}) => title));

async function check() {
  const {checkId} = await owner.call(startCheck, {sheetId});
  return until(async () => {
    const now = await owner.call(readCheck, {checkId});
    return now.status === 'running' ? undefined : now;
  });
}

test('the first check gives the best three of each organisation, and says which could not be checked', async () => {
  expect((await board()).totals).toEqual({withNews: 0, nothingNew: 0, unchecked: 0, notYet: 6});
  const {status, stories, silent} = await check();
  expect({status, silent}).toEqual({status: 'partial', silent: {}});
  const {counts, groups} = await board();
  expect(counts).toEqual({new: stories, kept: 0, all: stories, earlier: 0});
  expect(groups.every(({updates}) => updates.length <= 3)).toBe(true);
  expect(groups.flatMap(({updates, moreIds}) => [...updates, ...moreIds])).toHaveLength(stories);
  expect(await viewer.call(listUnchecked, {sheetId})).toMatchObject([
    {name: 'Pellinore Arts Endowment', problems: [{reason: expect.stringContaining('403')}]},
  ]);
  const one = await board({filter: [{kind: 'records', ids: [sheet.idOf('Averlock')]}]});
  expect(one.groups.map(({name}) => name)).toEqual(['Averlock Foundation']);
  expect(one.totals).toEqual({withNews: 1, nothingNew: 0, unchecked: 0, notYet: 0});
}, 90_000);

test('a second check finds nothing, and what is undecided is not new again', async () => {
  const {all} = (await board()).counts;
  await check();
  expect(await board()).toMatchObject({
    counts: {new: 0, all, earlier: all},
    totals: {withNews: 0, nothingNew: 5, unchecked: 1, notYet: 0},
    groups: [],
  });
  expect(await viewer.call(countNew, {sheetId})).toBe(0);
  expect((await board({since: 0})).counts.new).toBe(all);
}, 90_000);

test('a month later there are new stories, an open call that closes soon, and an outage', async () => {
  await owner.call(setMonthLater, {sheetId, later: true});
  expect(await check()).toMatchObject({stories: 4, unchecked: 2});
  const later = await board();
  expect(later.totals).toEqual({withNews: 3, nothingNew: 1, unchecked: 2, notYet: 0});
  expect(titles(later)[0]).toBe('Spring round opens for wetland projects');
  expect(titles(await board({labels: ['leadership']}))).toEqual(['New chief executive named']);
  expect(await viewer.call(listClosing, {sheetId})).toMatchObject([{name: 'Averlock Foundation'}]);

  const [{recordId, updates}] = later.groups;
  await owner.call(accept, {itemId: updates[0].id});
  await owner.call(dismissUpdates, {recordId, itemIds: updates.map(({id}) => id)});
  expect((await board()).counts).toMatchObject({new: 3, kept: 1});
  expect(titles(await board({show: 'kept'}))).toEqual([updates[0].title]);
  expect(await viewer.call(countNew, {sheetId})).toBe(2);
}, 90_000);

test('a date column gives the records that close soon, soonest first', async () => {
  const day = (days: number) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);
  const rows = [
    ['Later', day(20)],
    ['Past', day(-5)],
    ['Sooner', day(3)],
    ['Far', day(400)],
    ['Rolling', 'any time'],
  ];
  const list = await importRows([['Name', 'Deadline'], ...rows]);
  const closing = await viewer.call(listClosing, {sheetId: list.sheetId, columnId: list.columnId('Deadline')});
  expect(closing.map(({name}) => name)).toEqual(['Sooner', 'Later']);
});

test('what is kept and discarded at some organisations orders the updates of another', async () => {
  const recordId = sheet.idOf('Slate Otter');
  const filter = [{kind: 'records', ids: [recordId]}];
  const best = async () => titles(await board({since: 0, filter}))[0];
  expect(await best()).toMatch(/^Applications are open/);
  const {rows} = await viewer.call(readUpdates, {sheetId, states: ['pending'], limit: 1000});
  for (const {id: itemId, title} of rows.filter(update => update.recordId !== recordId)) {
    if (title.startsWith('Our annual report')) await owner.call(accept, {itemId});
    if (title.startsWith('Applications are open')) await owner.call(discard, {itemId});
  }
  expect(await best()).toMatch(/^Our annual report/);
});
