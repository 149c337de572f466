import {expect, onTestFinished, test, vi} from 'vitest';
import {NEWS_PAGE} from '../../../zero-schema/enrich/packs/news-page.ts';
import {startApp} from '../../testing/app.ts';
import {startMockSite} from '../../testing/mock-site.ts';
import {acceptAbove, fireAll} from './enrich-rows.ts';

const {team, services} = await startApp({WIKIDATA_BASE_URL: 'https://facts.example'});

/** Enriches eight sites that answer with these statuses, then one that works, and gives what was printed. */
async function enrichAfter(statuses: number[]) {
  const sites = await Promise.all(statuses.map(status => startMockSite((_, reply) => reply.writeHead(status).end())));
  const printed = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => {
    printed.mockRestore();
    for (const site of sites) site.close();
  });
  const {owner, importRows} = await team();
  const dead = sites.map(({url}, index) => [`Gone ${index}`, url]);
  const {sheetId} = await importRows([['Name', 'Website'], ...dead, ['Averlock Foundation', 'averlock.example']]);
  const actor = {...owner.actor, userId: null, via: 'cli'} as const;
  const job = {services, actor, sheetId, packKeys: [NEWS_PAGE.key], signal: new AbortController().signal};
  await fireAll(job, 0);
  await acceptAbove(job, 50);
  return printed.mock.calls.join('\n');
}

test('eight sites that are dead in different ways do not stop the rest', async () => {
  const printed = await enrichAfter([404, 410, 500, 403, 404, 502, 404, 404]);
  expect(printed).toContain('9 rows to go');
  expect(printed).toContain('9 fired: 1 found, 0 nothing, 8 errors');
  expect(printed).toContain('Accepted 1:');
});

test('eight that fail alike end the wait, with the cause', async () => {
  const printed = await enrichAfter(Array(8).fill(403));
  expect(printed).toMatch(/paused with 1 row not fired\.\nThe first 8 rows failed alike\. Site: .* answered 403/);
  expect(printed).toContain('Accepted 0:');
});
