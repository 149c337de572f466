import {describe, expect, test} from 'vitest';
import {redo, undo} from '../zero-schema/core/history/verbs.ts';
import {randomId} from '../zero-schema/core/ids.ts';
import {previewFire, startFire} from '../zero-schema/enrich/fires/verbs.ts';
import {markNoData} from '../zero-schema/enrich/packs/target-verbs.ts';
import {accept, discard} from '../zero-schema/review/triage/verbs.ts';
import {zql} from '../zero-schema/schema.ts';
import {setCell} from '../zero-schema/sheets/records/verbs.ts';
import {dispatchInTransaction} from './core/verbs/dispatch.ts';
import {RECEIPTS_KEPT} from './enrich/fires/receipts.ts';
import {startApp} from './testing/app.ts';
import {startMockSite} from './testing/mock-site.ts';

const app = await startApp();
const aim = (recordId: string) => ({recordId, packKey: 'news-page', stepId: 'site'});
const stateOf = async (recordId: string) =>
  (await app.db.run(zql.pulseStates.where('recordId', recordId).one()))?.packs['news-page'];

async function sample() {
  const team = await app.team();
  const sheet = await team.sample();
  return {team, sheet, id: sheet.idOf('Averlock')};
}

describe('firing', () => {
  test('importing fires nothing, and a fire writes to no cell', async () => {
    const {team, sheet, id} = await sample();
    expect(await app.db.run(zql.fires.where('sheetId', sheet.sheetId))).toEqual([]);
    const before = await sheet.record(id);
    const fire = await team.fire(id);
    expect(fire.items[0]?.url).toBe('https://averlock.example/news/');
    expect(await sheet.record(id)).toEqual(before);
    expect((await stateOf(id))?.chips.site).toMatchObject({status: 'found', count: fire.items.length});
  });

  test('two people firing one cell make one request, and it is the one that was previewed', async () => {
    const site = await startMockSite((_, response) => response.writeHead(404).end());
    const team = await app.team();
    const sheet = await team.importRows([
      ['Name', 'Website'],
      ['Mock', `${site.url}/home?a=1`],
    ]);
    const args = {...aim(sheet.idOf('Mock')), after: null};
    const {request} = await team.viewer.call(previewFire, args);
    expect(site.requests).toEqual([]);

    const both = await Promise.all([team.owner.call(startFire, args), team.editor.call(startFire, args)]);
    const fire = await team.finished(both[0].fireId);
    // Somebody whose screen still showed "Fire" when the first had already ended.
    const late = await team.editor.call(startFire, args);
    site.close();

    expect(new Set([...both, late].map(({fireId}) => fireId)).size).toBe(1);
    const sent = site.requests.filter(({url}) => url.pathname === '/home');
    expect(sent.map(({url}) => url.href)).toEqual([request?.url]);
    expect(sent[0]?.headers).toMatchObject(request?.headers ?? {missing: true});
    expect(fire.receipt?.exchanges[0]?.request).toEqual(request);
  });

  test.each(['unknown', 'n/a', 'info@mock.example'])('%s is never fired on, by any connector', async website => {
    const team = await app.team();
    const sheet = await team.importRows([
      ['Name', 'Website'],
      ['Mock', website],
      ['Other', 'averlock.example'],
    ]);
    for (const stepId of ['site', 'wikidata']) {
      await expect(team.owner.call(startFire, {...aim(sheet.idOf('Mock')), stepId})).rejects.toThrow(
        'Mend the website',
      );
    }
  });

  test('old receipts go, except the one behind an accepted value', async () => {
    const {team, id} = await sample();
    const first = await team.fire(id);
    await team.owner.call(accept, {itemId: first.items[0]?.id ?? ''});
    const later = [];
    for (let count = 0; count <= RECEIPTS_KEPT; count++) later.push((await team.fire(id)).id);
    const kept = await app.db.run(zql.receipts.where('workspaceId', team.workspaceId));
    expect(kept.map(receipt => receipt.id).sort()).toEqual([first.id, ...later.slice(1)].sort());
  });
});

describe('deciding', () => {
  test('a typed value is replaced only on request, and undo brings it back', async () => {
    const {team, sheet, id} = await sample();
    const {sheetId} = sheet;
    await team.editor.call(setCell, {recordId: id, columnId: sheet.columnId('News page'), text: 'mine'});
    const itemId = (await team.fire(id)).items[0]?.id ?? '';
    await expect(team.owner.call(accept, {itemId})).rejects.toMatchObject({code: 'occupied'});
    expect(await sheet.text(id, 'News page')).toBe('mine');

    await team.owner.call(accept, {itemId, replace: true});
    expect((await stateOf(id))?.chips.site?.accepted).toBe(true);
    await team.owner.call(undo, {sheetId});
    expect(await sheet.text(id, 'News page')).toBe('mine');
    expect((await stateOf(id))?.counts.canonical).toBe(0);
    await team.owner.call(redo, {sheetId});
    expect(await sheet.text(id, 'News page')).toBe('https://averlock.example/news/');
    await team.owner.call(discard, {itemId});
    expect(await sheet.text(id, 'News page')).toBe('mine');
  });

  test('"no data" records what had been tried', async () => {
    const {team, sheet, id} = await sample();
    await team.fire(id);
    await team.editor.call(markNoData, {recordId: id, packKey: 'news-page'});
    const source = (await sheet.record(id))?.sources[sheet.columnId('News page')];
    expect(source).toMatchObject({kind: 'no-data', by: team.editor.userId, tried: ['Site']});
  });

  test('edits to every cell of one record at once all survive', async () => {
    const {team, sheet, id} = await sample();
    const names = ['Name', 'Website', 'City', 'Country', 'Focus'];
    const edit = (name: string, index: number) =>
      (index % 2 ? team.owner : team.editor).call(setCell, {recordId: id, columnId: sheet.columnId(name), text: name});
    await Promise.all(names.map(edit));
    expect(await Promise.all(names.map(name => sheet.text(id, name)))).toEqual(names);
  });

  test('a call repeated with its id is carried out once', async () => {
    const {team, sheet, id} = await sample();
    const args = {recordId: id, columnId: sheet.columnId('City'), text: 'York'};
    const call = {name: 'cell.set', args, eventId: randomId()};
    await dispatchInTransaction(app.services, team.owner.actor, call);
    await team.editor.call(setCell, {...args, text: 'Hull'});
    await dispatchInTransaction(app.services, team.owner.actor, call);
    expect(await sheet.text(id, 'City')).toBe('Hull');
    const other = {...call, args: {...args, text: 'Bath'}};
    await expect(dispatchInTransaction(app.services, team.owner.actor, other)).rejects.toMatchObject({
      code: 'conflict',
    });
  });

  test('Postgres refuses changes to items and events', async () => {
    const {team, id} = await sample();
    await team.fire(id);
    await expect(app.sql`update items set title = 'x' where record_id = ${id}`).rejects.toThrow('cannot be changed');
    await expect(app.sql`delete from events where workspace_id = ${team.workspaceId}`).rejects.toThrow(
      'cannot be changed',
    );
  });
});

test('nothing secret is in the publication', async () => {
  const published = await app.sql`select tablename as name from pg_publication_tables where pubname = 'winnow_sync'`;
  const names = published.map(({name}) => name);
  expect(names).toContain('records');
  expect(names.filter(name => /^auth_|invitation|upload|bodies|key|token|secret/.test(name))).toEqual([]);
});
