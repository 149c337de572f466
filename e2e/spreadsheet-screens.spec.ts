import {seriousProblems} from './support/accessibility.ts';
import {useEveryFeatureAs} from './support/api.ts';
import {expect, test} from './support/fixtures.ts';
import {block, row, saved} from './support/sheet.ts';

test('every screen fits 1280 by 720 and has no serious axe finding, light or dark', async ({team, sql, newPage}) => {
  test.slow();
  const {page} = await team.join('owner');
  await page.setViewportSize({width: 1280, height: 720});
  const {ids, poolIds} = await useEveryFeatureAs(page, sql);
  const [prompt] = await sql`select key from packs where workspace_id = ${team.workspaceId}`;
  const problems: string[] = [];

  async function look(name: string, at = page) {
    await expect(at.getByText(/^(Loading|Reading|Building|Comparing|Looking).*…/)).toHaveCount(0);
    for (const colorScheme of ['light', 'dark'] as const) {
      await at.emulateMedia({colorScheme});
      problems.push(...(await seriousProblems(at)).map(finding => `${name}, ${colorScheme}: ${finding}`));
      await at.screenshot({path: test.info().outputPath(`${name}-${colorScheme}.png`)});
    }
    if (await at.evaluate(() => document.documentElement.scrollWidth > innerWidth)) problems.push(`${name}: too wide`);
  }
  // As a link does it, so that the page is not loaded again.
  async function visit(path: string) {
    await page.evaluate(to => history.pushState(null, '', to), path);
    await saved(page);
  }
  async function openRow(path: string, text: string) {
    await visit('/');
    await visit(path);
    await row(page, text).first().locator('.row-number').click();
    await expect(block(page)).toBeVisible();
    await expect(row(page, text).first()).toBeInViewport({ratio: 0.3});
  }

  for (const name of ['', 'members', 'connectors', 'models', 'tokens']) {
    await visit(`/${name}`);
    await look(name || 'home');
  }
  const sheet = `/sheets/${ids.sheet}`;
  for (const [name, query] of [
    ['collect'],
    ['promote'],
    ['workflow'],
    ['queue', 'entity-pulse'],
    ...['compose', 'request', 'responses'].map(step => [step, prompt?.key]),
  ]) {
    await visit(`${sheet}/${name}?pack=${query ?? 'news-page'}`);
    await look(name);
  }
  for (const name of ['sections', 'searches', 'draft']) {
    await visit(`/sheets/${poolIds.sheet}/${name}`);
    await look(name);
  }
  await openRow(`/sheets/${poolIds.sheet}`, '.example');
  await look('sources');
  await openRow(`${sheet}?pack=entity-pulse`, 'Copper Wren');
  await look('pulse');
  await openRow(`${sheet}?pack=profile-builder`, 'Averlock');
  await look('profiles');
  await openRow(sheet, 'Averlock');
  await look('table');
  await openRow(`${sheet}?pack=news-page`, 'Averlock');
  await page.keyboard.press('Control+j');
  await look('records-and-chat');
  await page.getByRole('button', {name: 'Export'}).click();
  await look('export');

  const stranger = await newPage();
  await stranger.goto('/');
  await look('sign-in', stranger);
  expect(problems).toEqual([]);
});
