import {expect, test} from 'vitest';
import {undo} from '../../../zero-schema/core/history/verbs.ts';
import {startFire} from '../../../zero-schema/enrich/fires/verbs.ts';
import {NEWS_PAGE} from '../../../zero-schema/enrich/packs/news-page.ts';
import {deletePack, previewPack, resetPack, storePack} from '../../../zero-schema/enrich/packs/verbs.ts';
import {packLibrary} from '../../../zero-schema/packs.ts';
import {accept} from '../../../zero-schema/review/triage/verbs.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {startApp} from '../../testing/app.ts';

const app = await startApp();

const searchFor = query => [{id: 'searxng', connector: 'searxng', params: {query}, inChain: true}];
const OWN = {
  ...NEWS_PAGE,
  key: 'own',
  name: 'Own',
  want: 'links',
  target: 'Own',
  steps: searchFor('{{name}} {{City}}'),
};

async function start() {
  const team = await app.team();
  const sheet = await team.sample();
  const {sheetId} = sheet;
  const column = async (id, packKey) =>
    (await app.sql`select c.name from sheets s join columns c on c.id = s.targets->>${packKey} where s.id = ${id}`)[0]
      ?.name;
  return {
    ...team,
    sheet,
    sheetId,
    save: pack => team.editor.call(storePack, {pack, sheetId}),
    pack: async key =>
      packLibrary(await app.db.run(zql.packs.where('workspaceId', team.workspaceId))).find(pack => pack.key === key),
    target: (id = sheetId, packKey = 'news-page') => column(id, packKey),
    async valueOf(recordId, name) {
      const [{text}] = await app.sql`
        select cells->>c.id as text from records r join columns c using (sheet_id) where r.id = ${recordId} and c.name = ${name}`;
      return text;
    },
  };
}

test('an edited target re-binds every sheet, and undo and reset bind them back', async () => {
  const team = await start();
  const other = await team.sample();
  const [recordId, otherId] = [team.sheet.idOf('Averlock'), other.idOf('Averlock')];
  const [{items}] = [await team.fire(recordId), await team.fire(otherId)];
  await team.save({...NEWS_PAGE, target: 'Press room'});
  await team.fire(otherId);
  expect([await team.target(), await team.target(other.sheetId)]).toEqual(['Press room', 'Press room']);
  await team.owner.call(accept, {itemId: items[0].id});
  expect(await team.valueOf(recordId, 'Press room')).toBe('https://averlock.example/news/');
  expect(await team.valueOf(recordId, 'News page')).toBeNull();

  await team.editor.call(resetPack, {packKey: 'news-page', sheetId: team.sheetId});
  expect([await team.target(), await team.pack('news-page')]).toEqual(['News page', NEWS_PAGE]);
  await team.editor.call(undo, {sheetId: team.sheetId});
  expect([await team.target(), (await team.pack('news-page')).target]).toEqual(['Press room', 'Press room']);
});

test('a new pack fires what its draft previewed, and deleting it can be undone', async () => {
  const team = await start();
  const recordId = team.sheet.idOf('Copper Wren');
  const [preview] = await team.viewer.call(previewPack, {pack: OWN, stepId: 'searxng', recordIds: [recordId]});
  expect(new URL(preview.request.url).searchParams.get('q')).toBe('Copper Wren Bristol');
  expect(await team.pack('own')).toBeUndefined();
  await team.save(OWN);
  expect((await team.fire(recordId, 'searxng', 'own')).receipt.exchanges[0].request).toEqual(preview.request);
  expect(await (await start()).pack('own')).toBeUndefined();

  await team.editor.call(deletePack, {packKey: 'own', sheetId: team.sheetId});
  await expect(team.owner.call(startFire, {recordId, packKey: 'own'})).rejects.toThrow('no such pack');
  await team.editor.call(undo, {sheetId: team.sheetId});
  expect(await team.pack('own')).toEqual(OWN);
});

test('previews warn of empty tokens, unknown columns and bad addresses', async () => {
  const team = await start();
  const {recordIds} = await team.importRows([
    ['Name', 'Website', 'City'],
    ['Acme', 'acme.example', ''],
    ['Bolt', 'unknown', 'York'],
  ]);
  const preview = query =>
    team.viewer.call(previewPack, {pack: {...OWN, steps: searchFor(query)}, stepId: 'searxng', recordIds});
  const [empty, broken] = await preview('{{name}} {{City}}');
  expect(empty.warnings).toEqual(['{{City}} is empty for this record.']);
  expect([broken.problem, ...broken.warnings].join()).toContain('not a web address');
  const {sheet} = team;
  const [unknown] = await team.viewer.call(previewPack, {
    pack: {...OWN, steps: searchFor('{{Town}}')},
    stepId: 'searxng',
    recordIds: [sheet.idOf('Averlock')],
  });
  expect(unknown.problem).toBe('No column is called “Town”.');
});

test('refuses packs that could not work, and keeps the built-in ones', async () => {
  const team = await start();
  await expect(team.save({...OWN, want: 'text'})).rejects.toThrow('SearXNG cannot look for “Page text”');
  await expect(team.save({...OWN, steps: [...OWN.steps, ...OWN.steps]})).rejects.toThrow('Two steps');
  await expect(team.save({...OWN, key: 'profile-builder'})).rejects.toThrow('A bundle already');
  await expect(team.save({...NEWS_PAGE, bundle: 'profile-builder'})).rejects.toThrow('Copy it instead');
  await expect(team.editor.call(deletePack, {packKey: 'website'})).rejects.toThrow('built in');
  await expect(team.viewer.call(storePack, {pack: OWN})).rejects.toThrow('Only an editor');
});

test.each([
  ['Oxbury', 'wikidata', 'oxburylane.example'],
  ['Corvane', 'searxng', 'corvanestreet.example'],
  ['Tamsel', 'searxng', 'tamselbay.example'],
])('Website mends %s through %s, with no need to replace', async (name, stepId, host) => {
  const team = await start();
  const recordId = team.sheet.idOf(name);
  const {items} = await team.fire(recordId, stepId, 'website');
  await team.owner.call(accept, {itemId: items[0].id});
  expect(new URL(await team.valueOf(recordId, 'Website')).host).toBe(host);
});

test('a profile that the site leaves out is found further down the chain', async () => {
  const team = await start();
  const recordId = team.sheet.idOf('Asociación Puentelirio');
  const url = 'https://www.linkedin.com/company/puentelirio';
  expect((await team.fire(recordId, 'site', 'linkedin')).status).toBe('not_found');
  expect((await team.fire(recordId, 'searxng', 'linkedin')).items[0].url).toContain(url);
});
