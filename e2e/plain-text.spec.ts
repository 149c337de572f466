import type {Page} from '@playwright/test';
import {searchPack} from '../server/enrich/batches/testing/paid-search.ts';
import {startMockModel} from '../server/enrich/models/testing/mock-model.ts';
import {PROMPT} from '../server/testing/every-feature.ts';
import {startMockSite} from '../server/testing/mock-site.ts';
import {callAs} from './support/api.ts';
import {expect, test} from './support/fixtures.ts';
import {block, importCsv, row} from './support/sheet.ts';

const SCRIPT_LINK = 'javascript:document.title=1';
const markup = (from: string) => `<b data-planted>${from}</b> [link](${SCRIPT_LINK})`;

async function expectAsText(page: Page, from: string) {
  await expect(page.getByText(`<b data-planted>${from}</b>`).first()).toBeVisible();
  await expect(page.locator('[data-planted], [href*="javascript:" i]')).toHaveCount(0);
}

test('markup and script links from cells, pages and models are shown as text', async ({team, sql}) => {
  const escaped = (from: string) => markup(from).replaceAll('<', '&lt;');
  const site = await startMockSite(({url}, response) => {
    const results = [
      {url: `${url.origin}/story`, title: `Acme ${markup('title')}`, content: `Acme ${markup('excerpt')}`},
      {url: SCRIPT_LINK, title: 'Acme script'},
    ];
    const story = `<title>Acme</title><article><p>${escaped('article')} ${'Acme makes grants. '.repeat(60)}</p>
      <p><b data-planted>Bold</b> <a href="${SCRIPT_LINK}">More</a></p></article>`;
    if (url.pathname === '/search') return response.end(JSON.stringify({results, note: markup('reply')}));
    return response.writeHead(url.pathname === '/story' ? 200 : 404, {'content-type': 'text/html'}).end(story);
  });
  const model = await startMockModel(() => markup('model'));
  await model.useIn(sql, team.workspaceId);
  const {page} = await team.join('owner');
  await callAs(page, 'connector.configure', {account: 'searxng', baseUrl: site.url});
  const steps = [{id: 'searxng', connector: 'searxng' as const, params: {query: '{{name}}'}, inChain: true}];
  await callAs(page, 'pack.save', {pack: searchPack({steps, shape: 'list'})});

  await importCsv(page, `Name,Website\nAcme,acme.example\nOther,${SCRIPT_LINK}\n${markup('cell')},third.example`);
  await expect(row(page, 'Other')).toContainText(SCRIPT_LINK);
  await expectAsText(page, 'cell');
  const path = new URL(page.url()).pathname;
  const sheetId = path.split('/')[2];
  const recordId = `${sheetId}-1`;

  const {websiteColumnId} = await callAs(page, 'sheet.get', {sheetId});
  await callAs(page, 'column.update', {columnId: websiteColumnId, name: markup('header')});
  await expectAsText(page, 'header');
  await callAs(page, 'sheet.rename', {sheetId, name: markup('name')});
  await expectAsText(page, 'name');
  await callAs(page, 'fire.start', {recordId, packKey: 'mention'});
  await page.goto(`${path}?pack=mention`);
  await row(page, 'acme.example').first().locator('.row-number').click();
  await expect(block(page)).toBeVisible();
  await expectAsText(page, 'title');
  await page.goto(`${path}/queue?pack=mention`);
  await expectAsText(page, 'article');

  const {packKey} = await callAs(page, 'prompt.save', {sheetId, prompt: PROMPT});
  await callAs(page, 'fire.start', {recordId, packKey});
  await page.goto(`${path}/responses?pack=${packKey}`);
  await expectAsText(page, 'model');
  site.close();
  model.close();
});
