import {describe, expect, test} from 'vitest';
import {redo, undo} from '../../../zero-schema/core/history/verbs.ts';
import {PULSE_BUNDLE} from '../../../zero-schema/review/entity-pulse/packs.ts';
import {defer} from '../../../zero-schema/review/queue/verbs.ts';
import {accept, discard, reopen, setNote} from '../../../zero-schema/review/triage/verbs.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {mergeRecords} from '../../../zero-schema/sheets/duplicates/verbs.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {getFilterContext, matchingRows} from '../../sheets/filters/scan-records.ts';
import {startApp} from '../../testing/app.ts';
import {MEDIA} from '../entity-pulse/testing/pulse.ts';
import {itemsTable} from '../queue/items-table.ts';
import {takeItems} from '../queue/take.ts';
import {plant} from '../queue/testing/plant.ts';

const app = await startApp();
const {sql, db, services} = app;
const STORY = {title: 'Alder Fund opens a library', url: 'https://reed.example/library'};

async function scene() {
  const team = await app.team();
  const sheet = await team.importRows([
    ['Name', 'Website'],
    ['Alder Fund', 'alder.example'],
    ['Alder Foundation', 'alder.example'],
  ]);
  const {sheetId} = sheet;
  const alder = sheet.idOf('Alder Fund');
  const context = () => db.transaction(tx => getFilterContext({tx, actor: team.owner.actor}, sheetId));
  return {
    ...team,
    ...sheet,
    alder,
    async held(packKey = MEDIA, recordId = alder) {
      return (await sheet.record(recordId)).cells[(await context()).sheet.targets[packKey]] ?? '';
    },
    counts: async (recordId = alder) =>
      (await db.run(zql.pulseStates.where('recordId', recordId).one())).packs[MEDIA].counts,
    async queue(bundleKey = PULSE_BUNDLE) {
      const take = {sheetId, bundleKey, filter: [], heldIds: [], doneIds: [], count: 60};
      return (await takeItems(services, team.viewer.actor, take)).items.map(({id}) => id);
    },
    async exported(states?: string[]) {
      const {headers, pages} = itemsTable(
        services,
        {context: await context(), request: {filter: [], states}},
        PULSE_BUNDLE,
      );
      const rows = (await Array.fromAsync(pages)).flat();
      return rows
        .map(row => ['Title', 'State', 'Reviewer'].map(header => row[headers.indexOf(header)]).join('|'))
        .sort();
    },
  };
}

const finding = (id: string) => db.run(zql.findings.where('id', id).one());

describe('across runs', () => {
  test('a pending story that is not found again stays in the queue and the export', async () => {
    const {alder, queue, exported} = await scene();
    const [old] = await plant(sql, alder, [STORY]);
    await plant(sql, alder, [{title: 'Another'}]);
    expect(await queue()).toContain(old);
    expect(await exported()).toEqual([`${STORY.title}|pending|`, 'Another|pending|']);
  });

  test('discarding a story that an earlier run accepted takes its link out of the cell', async () => {
    const {owner, alder, held} = await scene();
    await owner.call(accept, {itemId: (await plant(sql, alder, [STORY]))[0]});
    const [again] = await plant(sql, alder, [{...STORY, url: `${STORY.url}?utm_source=mail`}]);
    expect(await held()).toBe(STORY.url);
    await owner.call(discard, {itemId: again});
    expect(await held()).toBe('');
  });

  test('notes, Later and the kept count remain, and an unchanged item is stored once', async () => {
    const {owner, alder, counts} = await scene();
    const found = [STORY, {title: 'Put off', url: 'https://reed.example/later'}];
    const [kept, later] = await plant(sql, alder, found);
    await owner.call(accept, {itemId: kept});
    await owner.call(setNote, {itemId: kept, note: 'For the board'});
    await owner.call(defer, {itemId: later});
    expect(await plant(sql, alder, found)).toEqual([kept, later]);
    expect(await finding(kept)).toMatchObject({note: 'For the board', state: 'canonical'});
    expect((await finding(later)).deferredAt).toBeGreaterThan(0);
    expect(await counts()).toMatchObject({canonical: 1, pending: 1});
    expect(await sql`select from items where record_id = ${alder}`).toHaveLength(2);
  });

  test('the export has each link once, as it stands, with its reviewer, in the chosen states', async () => {
    const {owner, editor, alder, exported} = await scene();
    const found = ['Kept', 'Removed', 'Later'].map(title => ({title, url: `https://reed.example/${title}`}));
    const [kept, removed, later] = await plant(sql, alder, found);
    await editor.call(accept, {itemId: kept});
    await editor.call(accept, {itemId: removed});
    await owner.call(defer, {itemId: later});
    await plant(sql, alder, found);
    await owner.call(setCell, {recordId: alder, columnId: (await finding(kept)).columnId, text: found[0].url});
    expect(await exported()).toEqual(['Kept|canonical|editor', 'Later|deferred|', 'Removed|pending|']);
    expect(await exported(['canonical', 'context'])).toEqual(['Kept|canonical|editor']);
  });

  test('routes and references are different pages', async () => {
    const {alder} = await scene();
    const urls = ['#/report/1', '#/report/2', '?ref=101', '?ref=102'].map(end => `https://reed.example/${end}`);
    expect(
      new Set(
        await plant(
          sql,
          alder,
          urls.map(url => ({title: url, url})),
        ),
      ).size,
    ).toBe(4);
  });

  test('a merged record’s stories are triaged on the survivor, and undo takes them back', async () => {
    const {owner, alder, idOf, sheetId, held, queue, counts} = await scene();
    const alias = idOf('Alder Foundation');
    const [story] = await plant(sql, alias, [STORY]);
    await owner.call(mergeRecords, {recordId: alder, aliasIds: [alias]});
    expect([await queue(), (await counts()).pending]).toEqual([[story], 1]);
    await owner.call(accept, {itemId: story});
    expect(await held()).toBe(STORY.url);
    for (const _ of ['accept', 'merge']) await owner.call(undo, {sheetId});
    expect(await finding(story)).toMatchObject({recordId: alias, state: 'pending'});
  });
});

describe('one value', () => {
  async function fired() {
    const team = await app.team();
    const sheet = await team.sample();
    const recordId = sheet.idOf('Averlock');
    const [item] = (await team.fire(recordId)).items;
    const type = (name: string, text: string) =>
      team.owner.call(setCell, {recordId, columnId: sheet.columnId(name), text});
    async function toReview() {
      const context = await db.transaction(tx => getFilterContext({tx, actor: team.owner.actor}, sheet.sheetId));
      return (await matchingRows(sql, context, [{kind: 'status', bundleKey: 'news-page', is: 'review'}])).length;
    }
    return {...team, ...sheet, recordId, item, type, toReview, held: () => sheet.text(recordId, 'News page')};
  }

  test('a typed value returns when the result that replaced it goes back to pending', async () => {
    const {owner, item, type, held} = await fired();
    await type('News page', 'mine');
    await owner.call(accept, {itemId: item.id, replace: true});
    await owner.call(reopen, {itemId: item.id});
    expect(await held()).toBe('mine');
  });

  test('a value from a corrected website waits for review through a new fire, and Replace can be undone', async () => {
    const {owner, sheetId, recordId, idOf, text, item, type, held, fire, toReview} = await fired();
    await owner.call(accept, {itemId: item.id});
    await type('Website', 'https://www.averlock.example/');
    expect(await toReview()).toBe(0);
    await type('Website', await text(idOf('Copper Wren'), 'Website'));
    const [next] = (await fire(recordId)).items;
    expect(await toReview()).toBe(1);
    await owner.call(accept, {itemId: next.id, replace: true});
    expect(await toReview()).toBe(0);
    expect(await owner.call(undo, {sheetId})).toMatchObject({skipped: 0});
    expect([await held(), await toReview()]).toEqual([item.url, 1]);
    await owner.call(redo, {sheetId});
    expect(await held()).toBe(next.url);
  });

  test('accepting a stale value again settles it', async () => {
    const {owner, item, type, toReview} = await fired();
    await owner.call(accept, {itemId: item.id});
    await type('Website', 'moved.example');
    expect(await toReview()).toBe(1);
    await owner.call(accept, {itemId: item.id, evenIfStale: true});
    expect(await toReview()).toBe(0);
  });
});

test('a decision that did not see a colleague’s is refused, by name, and one that saw it stands', async () => {
  const {owner, editor, alder, held} = await scene();
  const [itemId] = await plant(sql, alder, [STORY]);
  await editor.call(accept, {itemId, saw: 'pending'});
  await expect(owner.call(discard, {itemId, saw: 'pending'})).rejects.toThrow('editor accepted it first');
  expect(await held()).toBe(STORY.url);
  await owner.call(discard, {itemId, saw: 'canonical'});
  expect(await held()).toBe('');
});
