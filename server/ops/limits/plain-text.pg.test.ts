import {parse} from 'csv-parse/sync';
import {afterAll, expect, test} from 'vitest';
import {listRecords} from '../../../zero-schema/automation/api/read-verbs.ts';
import {configureConnector} from '../../../zero-schema/enrich/connectors/verbs.ts';
import {storePack} from '../../../zero-schema/enrich/packs/verbs.ts';
import {serve} from '../../core/accounts/testing/serve.ts';
import {searchPack} from '../../enrich/batches/testing/paid-search.ts';
import {startApp} from '../../testing/app.ts';
import {startMockSite} from '../../testing/mock-site.ts';

const TEXTS = [
  `O'Neill'); delete from records; --`,
  '100% _ \\ $1 ? :name',
  '{"a": 1}, {b}',
  'Acme\r\nX-Extra: 1',
  'a&format=csv#b',
  '=1+1',
  '__proto__',
];

const app = await startApp();
const {origin, join} = await serve(app.services);
const team = await app.team();
const {cookie} = await join(team.workspaceId, 'editor');
const post = (path: string, body: object) =>
  fetch(`${origin}/api${path}`, {method: 'POST', headers: {origin, cookie}, body: JSON.stringify(body)});
const sheet = await team.importRows([
  ['Name', 'Website'],
  ...TEXTS.map((text, index) => [text, `org${index}.example`]),
]);
const {sheetId} = sheet;

const service = await startMockSite((_, response) => response.end('{"results": []}'));
afterAll(service.close);

test.each(TEXTS.map((text, index) => [text, sheet.recordIds[index]]))(
  '%j stays text in SQL, requests, headers and exports',
  async (text, recordId) => {
    const columnId = sheet.columnId('Name');
    const stored = await sheet.text(recordId, 'Name');
    expect(stored.replace('\r', '')).toBe(text.replace('\r', ''));
    const filter = [{kind: 'search', text: stored}];
    expect((await team.owner.call(listRecords, {sheetId, filter})).rows.map(({id}) => id)).toEqual([recordId]);

    await team.owner.call(configureConnector, {account: 'searxng', baseUrl: service.url});
    const steps = [{id: 'searxng', connector: 'searxng', params: {query: '{{name}}'}, inChain: true}];
    await team.owner.call(storePack, {pack: searchPack({steps})});
    expect((await team.fire(recordId, 'searxng', 'mention')).status).toBe('not_found');
    const {url, headers} = service.requests.at(-1);
    expect([url.searchParams.getAll('format'), headers['x-extra']]).toEqual([['json'], undefined]);

    const name = text.replace(/\s+/g, ' ');
    expect((await post('/verbs/sheet.rename', {sheetId, name})).status).toBe(200);
    const exported = (style: string) =>
      post(`/sheets/${sheetId}/export`, {style, filter, columnIds: [columnId], headers: {[columnId]: name}});
    const exact = await exported('exact');
    expect(exact.headers.get('content-disposition')).toMatch(/^attachment; filename\*=UTF-8''[\w%.!~-]+\.csv$/);
    expect(parse(await exact.text(), {bom: true})).toEqual([[name], [stored]]);
    const safe = parse(await (await exported('safe')).text(), {bom: true}).flat();
    expect(safe.filter(cell => /^[=+@]/.test(cell))).toEqual([]);
  },
);
