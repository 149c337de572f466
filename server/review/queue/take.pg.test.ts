import {expect, test} from 'vitest';
import {undo} from '../../../zero-schema/core/history/verbs.ts';
import {disagreementIn} from '../../../zero-schema/review/queue/decisions.ts';
import type {Take} from '../../../zero-schema/review/queue/offer.ts';
import {defer, explainItem, itemDecisions, queueProgress} from '../../../zero-schema/review/queue/verbs.ts';
import {accept, discard, finalize, keepContext, reopen} from '../../../zero-schema/review/triage/verbs.ts';
import {type Person, startApp} from '../../testing/app.ts';
import {takeItems} from './take.ts';
import {footballAndGrants, plant} from './testing/plant.ts';

const {services, sql, team} = await startApp();
const bundleKey = 'entity-pulse';

async function setUp() {
  const people = await team();
  const sheet = await people.importRows([['Name'], ['Alder Fund'], ['Birch Trust']]);
  const offer = (who: Person, take: Partial<Take> = {}) =>
    takeItems(services, who.actor, {
      sheetId: sheet.sheetId,
      bundleKey,
      filter: [],
      heldIds: [],
      doneIds: [],
      count: 5,
      ...take,
    });
  const take = async (who: Person, more?: Partial<Take>) => (await offer(who, more)).items.map(({id}) => id);
  return {...people, ...sheet, offer, take, alder: sheet.idOf('Alder'), birch: sheet.idOf('Birch')};
}

const numbered = (count: number) => Array.from({length: count}, (_, n) => ({title: `Story ${n}`, confidence: 99 - n}));

test('two people who ask at once get different items, and a viewer holds none', async () => {
  const {owner, editor, viewer, alder, take, offer} = await setUp();
  const ids = await plant(sql, alder, numbered(12));
  expect(await take(viewer)).toEqual(ids.slice(0, 5));
  const [mine, theirs] = await Promise.all([take(owner), take(editor)]);
  expect([...mine, ...theirs].sort()).toEqual(ids.slice(0, 10).sort());
  expect(await offer(owner, {heldIds: mine})).toMatchObject({items: [{id: ids[10]}, {id: ids[11]}], withOthers: 5});
});

test('a lease lapses or is given up, and its holder is told what went to a colleague', async () => {
  const {owner, editor, alder, take, offer} = await setUp();
  const ids = await plant(sql, alder, numbered(3));
  expect(await take(owner)).toEqual(ids);
  expect(await take(editor)).toEqual([]);
  await sql`update queue_leases set expires_at = now() where user_id = ${owner.userId}`;
  expect(await take(editor, {count: 1})).toEqual([ids[0]]);
  expect((await offer(owner, {heldIds: ids, count: 0})).lostIds).toEqual([ids[0]]);
  expect(await take(editor, {heldIds: [ids[0]]})).toEqual([]);
  await take(owner, {count: 0});
  expect(await take(editor)).toEqual(ids);
});

test('it keeps to the filter and pending items, and Later goes last', async () => {
  const {owner, alder, birch, take} = await setUp();
  const [first, second, third] = await plant(sql, alder, numbered(3));
  const [other] = await plant(sql, birch, numbered(1));
  await owner.call(defer, {itemId: first});
  await owner.call(discard, {itemId: second});
  expect(await take(owner)).toEqual([other, third, first]);
  expect(await take(owner, {filter: [{kind: 'records', ids: [alder]}], doneIds: [third]})).toEqual([first]);
  await expect(owner.call(defer, {itemId: second})).rejects.toThrow('already been decided');
  const [run] = await sql`select id from runs where record_id = ${birch}`;
  await owner.call(finalize, {runId: run.id, anyway: true});
  expect(await take(owner)).toEqual([third, first]);
});

test('candidates for one value go to one person, best first, until one is accepted', async () => {
  const {owner, editor, alder, take} = await setUp();
  const [best, next, last] = await plant(sql, alder, numbered(3), 'news-page');
  const single = {bundleKey: 'news-page'};
  expect(await take(owner, single)).toEqual([best]);
  expect(await take(editor, single)).toEqual([]);
  await owner.call(discard, {itemId: best});
  expect(await take(owner, single)).toEqual([next]);
  const unheard = {...single, doneIds: [next]};
  expect(await take(owner, unheard)).toEqual([last]);
  expect(await take(owner, {...unheard, acceptedIds: [next]})).toEqual([]);
  await owner.call(accept, {itemId: next});
  expect(await take(owner, single)).toEqual([]);
});

test('decisions on one row lift like items on another, decide nothing, and are unlearned when taken back', async () => {
  const {owner, alder, birch, take, offer} = await setUp();
  const [football, grant] = await plant(sql, alder, footballAndGrants(1, 1));
  const ids = await plant(sql, birch, footballAndGrants(30, 4));
  const onBirch = {filter: [{kind: 'records' as const, ids: [birch]}], count: 4};
  const before = await take(owner, onBirch);
  expect(before.filter(id => ids.indexOf(id) >= 30)).toHaveLength(1);

  await owner.call(keepContext, {itemId: grant});
  await owner.call(discard, {itemId: football});
  const {items} = await offer(owner, onBirch);
  expect(items.map(({id}) => id).sort()).toEqual(ids.slice(30).sort());
  expect(items[0]?.why).toMatch(/^Like 1 accepted item\. For: .*wetland/);
  expect(await owner.call(explainItem, {itemId: ids[0]})).toMatch(/Against: .*(football|match|level)/);
  expect(await sql`select from findings where record_id = ${birch} and state <> 'pending'`).toHaveLength(0);

  await owner.call(reopen, {itemId: grant});
  expect(await owner.call(explainItem, {itemId: ids[31]})).not.toContain('Like');
});

test('progress plots what was read, and turns reasons into edits to the brief', async () => {
  const {owner, sheetId, alder} = await setUp();
  const titles = [
    'Alder Fund backs a marsh',
    'Alder Fund backs rugby club',
    'Rugby side backs Alder Fund',
    'Clerk',
    'Old',
  ];
  const [kept, rugby, moreRugby, job, old] = await plant(
    sql,
    alder,
    titles.map(title => ({title})),
  );
  await owner.call(accept, {itemId: kept});
  for (const itemId of [rugby, moreRugby]) await owner.call(discard, {itemId, reason: 'Off topic'});
  await owner.call(discard, {itemId: job, reason: 'Job adverts.'});
  await owner.call(discard, {itemId: old, reason: 'Too old'});
  expect(await owner.call(queueProgress, {sheetId, bundleKey})).toMatchObject({
    curve: {read: 5, kept: 1, dryRun: 4},
    edits: [
      {phrase: 'job adverts', count: 1},
      {phrase: 'rugby', count: 2},
    ],
  });
});

test('both of two decisions stay in the history, and disagree until one is undone', async () => {
  const {owner, editor, viewer, sheetId, alder} = await setUp();
  const [itemId] = await plant(sql, alder, numbered(1));
  await owner.call(defer, {itemId});
  await owner.call(accept, {itemId});
  await editor.call(discard, {itemId, reason: 'Too old'});
  expect(disagreementIn(await viewer.call(itemDecisions, {itemId}))).toMatchObject([
    {actorId: owner.userId, state: 'canonical'},
    {actorId: editor.userId, state: 'discarded', reason: 'Too old'},
  ]);
  await editor.call(undo, {sheetId});
  const history = await viewer.call(itemDecisions, {itemId});
  expect(history).toHaveLength(3);
  expect(disagreementIn(history)).toEqual([]);
});

test("another workspace's sheet has no queue", async () => {
  const {take} = await setUp();
  await expect(take((await team()).owner)).rejects.toThrow('There is no such sheet.');
});

test('by organisation, its values come with their alternatives, then its stories, and a colleague gets another', async () => {
  const {owner, editor, alder, birch, take} = await setUp();
  const birchStories = await plant(sql, birch, numbered(2));
  const stories = await plant(sql, alder, numbered(2));
  const pages = await plant(
    sql,
    alder,
    [
      {title: 'News', confidence: 60},
      {title: 'Blog', confidence: 40},
    ],
    'news-page',
  );
  const whole = {bundleKey: null};
  expect(await take(owner, {...whole, count: 1})).toEqual([pages[0]]);
  expect(await take(editor, {...whole, count: 2})).toEqual(birchStories);
  expect(await take(owner, {...whole, heldIds: pages.slice(0, 1)})).toEqual([pages[1], ...stories]);
  await owner.call(accept, {itemId: pages[0] ?? ''});
  expect(await take(owner, whole)).toEqual(stories);
});
