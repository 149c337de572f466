import {afterAll, expect, test} from 'vitest';
import {SOURCE_PAGES} from '../../connectors/sample/ground-truth.ts';
import {undo} from '../../zero-schema/core/history/verbs.ts';
import {zql} from '../../zero-schema/schema.ts';
import {setCell} from '../../zero-schema/sheets/records/verbs.ts';
import {fieldColumnId} from '../../zero-schema/sources/fields.ts';
import {rankedIn} from '../../zero-schema/sources/ranking.ts';
import {fieldText} from '../../zero-schema/sources/source.ts';
import * as verbs from '../../zero-schema/sources/verbs.ts';
import {callVerb, dispatchInTransaction} from '../core/verbs/dispatch.ts';
import {startApp, until} from '../testing/app.ts';
import {startMockSite} from '../testing/mock-site.ts';
import {listOf, samplePool, watchPool} from './testing/pool.ts';

const app = await startApp();
const {accessible, pdf, paywalled, swapped, missing} = SOURCE_PAGES;

const prose = '<p>Lifeboat crews along the estuary trained through the winter and recorded every launch in a book.</p>';
const article = (title: string) => `<title>${title}</title><article><h1>${title}</h1>${prose.repeat(12)}</article>`;
let isDown = false;
const site = await startMockSite(({url}, response) => {
  const status = url.pathname === '/robots.txt' ? 404 : isDown ? 503 : 200;
  const title = url.pathname.startsWith('/lenient/') ? 'Welcome aboard' : 'Winter launches';
  const isKnown = url.pathname.startsWith('/lenient/') || url.pathname === '/reports/winter';
  response.writeHead(isKnown ? status : 404, {'content-type': 'text/html'}).end(article(title));
});
afterAll(site.close);

test('an import checks every source, keeps receipts and leaves the list sorted', async () => {
  const {owner} = await app.team();
  const pool = await samplePool(app, owner);
  expect(pool.intake).toMatchObject({added: 13, warnings: [expect.stringContaining('[14]')]});
  const sources = await pool.settled();
  for (const page of Object.values(SOURCE_PAGES).filter(each => each !== SOURCE_PAGES.serverError)) {
    expect(fieldText(sources.find(({url}) => url === page.url).record, 'verdict'), page.url).toBe(page.verdict);
  }
  expect([...new Set(sources.map(({verdict}) => verdict))]).toEqual([
    'verified-accessible',
    'verified-gated',
    'thin',
    'title-swapped',
    'unchecked',
    'dead',
  ]);
  const {record} = await pool.get('swapped');
  expect([fieldText(record, 'title'), fieldText(record, 'claimed')]).toEqual([
    'The last bus home from the night shelter',
    swapped.title,
  ]);
  expect(sources.map(each => fieldText(each.record, 'rank')).join()).toBe('1,2,3,4,5,6,7,8,,,,,');
  const good = await pool.get('accessible');
  expect(good.gate.ways).toHaveLength(3);
  expect(good.ruling.excerpt.length).toBeLessThanOrEqual(200);
  expect(await owner.call(verbs.readSourceText, {recordId: good.id})).toMatchObject({text: null});

  const fires = await app.db.run(zql.fires.where('sheetId', pool.sheetId).related('receipt'));
  const statuses = (id: string) => fires.find(fire => fire.recordId === id).receipt.exchanges.map(each => each.status);
  expect(statuses(await pool.id('gone'))).toEqual([410]);
  expect(statuses(await pool.id('https://sectorledger.example/path/to/report'))).toEqual([]);
  await expect(app.sql`update source_searches set exhibit = 'x' where sheet_id = ${pool.sheetId}`).rejects.toThrow(
    'cannot be changed',
  );
});

test('nothing reaches the corpus but by a verdict and a person’s promotion', async () => {
  const {owner, viewer} = await app.team();
  const pool = await samplePool(app, owner);
  const {sheetId} = pool;
  expect(await pool.corpus()).toEqual([]);
  for (const page of ['missing', 'swapped', 'appShell', 'botWall'] as const) {
    const recordIds = [await pool.id(page)];
    await expect(owner.call(verbs.promoteSources, {sheetId, recordIds})).rejects.toMatchObject({code: 'conflict'});
  }
  const recordId = await pool.id('missing');
  for (const [field, text] of [
    ['verdict', 'verified-accessible'],
    ['status', 'promoted'],
  ] as const) {
    const typed = owner.call(setCell, {recordId, columnId: fieldColumnId(sheetId, field), text});
    await expect(typed).rejects.toThrow('cannot be typed');
  }
  await expect(viewer.call(verbs.promoteSources, {sheetId})).rejects.toMatchObject({code: 'forbidden'});
  const byRule = callVerb(app.services, {...owner.actor, rule: 'all verified'}, verbs.promoteSources, {sheetId});
  await expect(byRule).rejects.toThrow('Only a person');
  const fire = dispatchInTransaction(app.services, owner.actor, {
    name: 'fire.start',
    args: {recordId, packKey: 'news-page'},
  });
  await expect(fire).rejects.toThrow('source pool');

  await owner.call(verbs.promoteSources, {sheetId});
  expect((await pool.corpus()).sort()).toEqual([pdf.title, accessible.title, paywalled.title]);
  const fromProse = (await pool.settled()).find(({gate}) => gate.origin === 'ai-take');
  expect(fromProse).toMatchObject({verdict: 'verified-accessible', status: 'candidate'});
  const {blocks} = await viewer.call(verbs.readCorpus, {sheetId, audience: 'internal'});
  expect(JSON.stringify(blocks)).toContain('Short grants make everyone nervous');
  expect(JSON.stringify(blocks)).not.toContain('most often overlooked');
  expect(await pool.corpus('external')).toEqual([]);

  await owner.call(undo, {sheetId});
  expect(await pool.corpus()).toEqual([]);
  await until(async () => fieldText((await pool.get('pdf')).record, 'status') === 'candidate');
});

test('a new address makes everything stale, and a fetch leaves typed fields alone', async () => {
  const {owner} = await app.team();
  const pool = await samplePool(app, owner, accessible.url);
  const {sheetId} = pool;
  const recordId = await pool.id('accessible');
  await owner.call(verbs.promoteSources, {sheetId});
  await owner.call(verbs.editSource, {recordId, publisher: 'My own name for it'});
  await pool.settled();
  await owner.call(setCell, {recordId, columnId: fieldColumnId(sheetId, 'url'), text: pdf.url});
  expect(await pool.corpus()).toEqual([]);
  expect(await owner.call(verbs.readSourceText, {recordId})).toMatchObject({text: null});
  await until(async () => fieldText((await pool.get('pdf')).record, 'verdict') === 'stale');

  await owner.call(verbs.validateSources, {sheetId});
  const {record, status, verdict} = await pool.get('pdf');
  expect([fieldText(record, 'title'), fieldText(record, 'publisher')]).toEqual([pdf.title, 'My own name for it']);
  expect([status, verdict]).toEqual(['candidate', 'verified-accessible']);
});

test('an override survives another check', async () => {
  const {owner} = await app.team();
  const pool = await samplePool(app, owner, listOf('swapped'));
  const {sheetId} = pool;
  const recordId = await pool.id('swapped');
  await owner.call(verbs.overrideVerdict, {recordId, verdict: 'verified-accessible', note: 'Retitled'});
  await owner.call(verbs.promoteSources, {sheetId, recordIds: [recordId]});
  const first = await pool.get('swapped');
  await owner.call(verbs.validateSources, {sheetId, recordIds: [recordId]});
  const second = await pool.get('swapped');
  expect(second.ruling.at).toBeGreaterThan(first.ruling.at);
  expect(second).toMatchObject({verdict: 'verified-accessible', ruling: {verdict: 'title-swapped'}});
  expect(await pool.corpus()).toHaveLength(1);
  await owner.call(verbs.overrideVerdict, {recordId, verdict: null});
  expect(await pool.corpus()).toEqual([]);
});

test('a soft 404 is found by a nonsense path, and an outage takes no verdict away', async () => {
  const {owner} = await app.team();
  const [real, soft] = [`${site.url}/reports/winter`, `${site.url}/lenient/report`] as const;
  const {sheetId} = await owner.call(verbs.importSources, {text: `${real}\n${soft}`});
  const pool = await watchPool(app, owner, sheetId);
  expect(await pool.get(soft)).toMatchObject({verdict: 'dead', reason: expect.stringContaining('cannot exist')});
  isDown = true;
  await owner.call(verbs.validateSources, {sheetId, recordIds: [await pool.id(real)]});
  expect(await pool.get(real)).toMatchObject({verdict: 'verified-accessible', ruling: {cause: 'service-down'}});
  isDown = false;
});

test('a sample pool reads nothing but the sample web', async () => {
  const {owner} = await app.team();
  const seen = site.requests.length;
  const pool = await samplePool(app, owner, `${site.url}/reports/winter`);
  expect(await pool.settled()).toMatchObject([{verdict: 'unchecked', ruling: {cause: 'refused-address'}}]);
  expect(site.requests).toHaveLength(seen);
});

test('two people rank at once, and both moves hold', async () => {
  const {owner, editor} = await app.team();
  const pool = await samplePool(app, owner, listOf('accessible', 'pdf', 'paywalled', 'swapped', 'appShell'));
  const [a, b, c, d, e] = (await pool.settled()).map(({id}) => id);
  for (const recordId of [a, b, c, d, e]) await owner.call(verbs.editSource, {recordId, sections: ['Costs', 'Risks']});
  const order = async (section: string) => rankedIn(await pool.settled(), section).map(({id}) => id);
  await Promise.all([
    owner.call(verbs.rankSource, {recordId: e, section: 'Costs', beforeId: a}),
    editor.call(verbs.rankSource, {recordId: b, section: 'costs', beforeId: null}),
  ]);
  expect(await order('Costs')).toEqual([e, a, c, d, b]);
  expect(await order('Risks')).toEqual([a, b, c, d, e]);
  expect(fieldText((await pool.settled()).find(({id}) => id === e).record, 'rank')).toBe('Costs 1, Risks 5');
  await owner.call(undo, {sheetId: pool.sheetId});
  expect(await order('Costs')).toEqual([a, c, d, e, b]);

  // Enough moves into one gap to use it up.
  for (let move = 0; move < 30; move++) {
    const [, second, third] = await order('Costs');
    await editor.call(verbs.rankSource, {recordId: third, section: 'Costs', beforeId: second});
  }
  expect(await order('Costs')).toEqual([a, c, d, e, b]);
});

test('a second import merges, and a rejected address arrives flagged anywhere in the workspace', async () => {
  const {owner} = await app.team();
  const pool = await samplePool(app, owner, listOf('accessible', 'missing'));
  const {sheetId} = pool;
  const text = `${missing.url}/?utm_medium=x\n${pdf.url}`;
  expect(await owner.call(verbs.importSources, {sheetId, text})).toMatchObject({added: 1, merged: 1});
  expect((await pool.get('missing')).gate.ways).toHaveLength(2);
  await expect(owner.call(verbs.importSources, {sheetId, text: 'No links.'})).rejects.toThrow('No web addresses');

  const recordId = await pool.id('accessible');
  await owner.call(verbs.rejectSource, {recordId, note: 'Paid placement'});
  await owner.call(verbs.deleteSource, {recordId});
  const other = await samplePool(app, owner, listOf('accessible'));
  expect(other.intake.flagged).toBe(1);
  expect((await other.get('accessible')).gate.flag).toContain('Paid placement');
  expect(await owner.call(verbs.promoteSources, {sheetId: other.sheetId})).toEqual({promotedIds: []});
  const search = await pool.searched(await owner.call(verbs.searchSources, {sheetId, query: accessible.title}));
  expect(search.candidates.find(({url}) => url === accessible.url).flag).toContain('Paid placement');

  const strangers = await app.team();
  expect((await samplePool(app, strangers.owner, listOf('accessible'))).intake.flagged).toBe(0);
  await expect(strangers.owner.call(verbs.readCorpus, {sheetId})).rejects.toMatchObject({code: 'not-found'});
});

test('the grid’s own verbs add plain candidates, and cannot take the gate apart', async () => {
  const {owner} = await app.team();
  const pool = await samplePool(app, owner, listOf('accessible'));
  const {sheetId} = pool;
  const call = (name: string, args: object) => dispatchInTransaction(app.services, owner.actor, {name, args});
  await owner.call(verbs.promoteSources, {sheetId});
  await call('record.duplicate', {sheetId, recordIds: [await pool.id('accessible')]});
  await call('record.add', {sheetId});
  const statuses = async () => (await pool.settled()).map(({record}) => fieldText(record, 'status')).join();
  await until(async () => (await statuses()) === 'promoted,candidate,candidate');
  expect(await pool.corpus()).toEqual([accessible.title]);

  const recordId = (await pool.settled())[2].id;
  await owner.call(setCell, {recordId, columnId: fieldColumnId(sheetId, 'url'), text: pdf.url.replace('https://', '')});
  await owner.call(verbs.validateSources, {sheetId});
  expect(await pool.get('pdf')).toMatchObject({verdict: 'verified-accessible', gate: {origin: 'analyst-added'}});
  await expect(call('column.delete', {columnId: fieldColumnId(sheetId, 'url')})).rejects.toThrow(
    'needs its URL column',
  );
});
