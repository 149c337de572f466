import type {Page} from '@playwright/test';
import {strFromU8, unzipSync} from 'fflate';
import {sampleAnswerText} from '../connectors/extractors/source-lists/sample-answer.ts';
import {SOURCE_PAGES} from '../connectors/sample/ground-truth.ts';
import {expectAccessible} from './support/accessibility.ts';
import {expect, test} from './support/fixtures.ts';
import {block, downloaded, focusCell, openSameSheet, row, saved, typeInCell} from './support/sheet.ts';

const {accessible, pdf, paywalled, swapped, gone, missing, botWall} = SOURCE_PAGES;

const goTo = (page: Page, name: string) =>
  page.getByRole('navigation', {name: 'Source pool'}).getByRole('link', {name}).click();

async function press(page: Page, title: string, key: string) {
  await focusCell(page, title, 'Verdict');
  await page.keyboard.press(key);
}

async function exported(page: Page, item: string) {
  await page.getByRole('button', {name: 'Pool', exact: true}).click();
  const zip = await downloaded(page, () => page.getByRole('menuitem', {name: item}).click());
  const files = unzipSync(zip);
  return {zip, paths: Object.keys(files), index: strFromU8(files['Sources.md'])};
}

test('a pasted answer becomes an exported corpus and a checked draft', async ({team}) => {
  test.slow();
  const {page} = await team.join('owner');
  const {page: colleague} = await team.join('editor');

  await test.step('the answer is checked and sorted before anyone looks', async () => {
    await page.getByRole('button', {name: 'New source pool'}).click();
    await page.getByLabel('Answer or list').fill(sampleAnswerText());
    await page.getByLabel('on the sample web only').check();
    await page.getByRole('button', {name: 'Import and check'}).click();
    await expect(page.getByText('Marker [14] on line 9 has no source.')).toBeVisible();
    await expect(page.getByRole('button', {name: 'Dead 5'})).toBeVisible();
    await expect(row(page, missing.title)).toContainText('Dead');
    await expect(row(page, paywalled.title)).toContainText('Gated');
    await expect(row(page, swapped.title)).toContainText(/Title swapped.*The last bus home/);
    await expect(row(page, botWall.title)).toContainText('Unchecked · blocked');
    await expect(page.locator('.ag-row[row-index="0"]').getByText('Verified')).toBeVisible();
    await press(page, gone.title, 'r');
    await expect(block(page)).toContainText(`GET ${gone.url} 410`);
    await page.keyboard.press('a');
    await expect(page.getByRole('alert')).toContainText('is dead');
    await page.getByRole('alert').getByRole('button', {name: 'Dismiss'}).click();
  });

  await test.step('a dead source gives way to its archived copy, and a swapped one is rejected', async () => {
    await block(page).getByRole('button', {name: 'Wayback copy'}).click();
    await block(page)
      .getByRole('button', {name: /^Add Copy of/})
      .click();
    await expect(block(page).getByRole('list', {name: 'Results'})).toContainText('Verified');
    await press(page, swapped.title, 'x');
    await block(page).getByLabel('Why').fill('Another article: not about endowments');
    await page.keyboard.press('Enter');
    await expect(row(page, swapped.title)).toContainText('Rejected');
    await page.keyboard.press('Escape');
  });

  await test.step('the verified ones are promoted, tagged and quoted', async () => {
    await page.getByRole('button', {name: 'Add 4 verified to corpus'}).click();
    await expect(page.getByRole('button', {name: 'In corpus 4'})).toBeVisible();
    await expect(row(page, 'averlock.example')).toContainText('AI’s prose only');
    for (const {title} of [accessible, pdf]) {
      await typeInCell(page, title, 'Sections', 'Evidence');
      await press(page, title, 'c');
      await expect(row(page, title)).toContainText('Citable');
    }
    await press(page, accessible.title, 't');
    const text = block(page).getByLabel('Fetched text').getByText('Short grants make everyone nervous');
    await text.click({clickCount: 3, position: {x: 20, y: 8}});
    await block(page).getByRole('button', {name: 'Save quote'}).click();
    await expect(block(page).getByLabel('Extracts', {exact: true})).toContainText('In the text');
    await block(page).getByLabel('Extract', {exact: true}).fill('Grants should never be short');
    await block(page).getByRole('button', {name: 'Save quote'}).click();
    await expect(block(page).getByLabel('Extracts', {exact: true})).toContainText('Not in the text');
    await expectAccessible(page);
  });

  await test.step('two people rank, by keys and by dragging', async () => {
    await openSameSheet(colleague, page);
    for (const each of [page, colleague]) await goTo(each, 'Sections');
    const ranking = (on: Page) => on.getByRole('list', {name: 'Ranking of Evidence'}).getByRole('listitem');
    await expect(ranking(page)).toContainText([accessible.title, pdf.title]);
    await ranking(page).first().getByRole('button').press('ArrowDown');
    await expect(ranking(colleague)).toContainText([pdf.title, accessible.title]);
    await expect(ranking(page).last().getByRole('button')).toBeFocused();
    await ranking(colleague)
      .last()
      .dragTo(ranking(colleague).first(), {targetPosition: {x: 200, y: 4}});
    await expect(ranking(page)).toContainText([accessible.title, pdf.title]);
    await page.getByLabel('New section').fill('Risks');
    await page.keyboard.press('Enter');
    await expect(colleague.getByRole('region', {name: 'Risks'})).toContainText('Lacks sources');
    await expectAccessible(page);
  });

  await test.step('a search shows its results, and the answer stays a sealed exhibit', async () => {
    await goTo(page, 'Searches');
    await page.getByRole('button', {name: /How should a small funder/}).click();
    await expect(page.getByLabel('The AI’s take')).toContainText('most often overlooked');
    await page.getByLabel('Search term').fill('"Small grants, long horizons"');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('list', {name: 'Results'}).getByRole('listitem')).toHaveText([
      /Small grants.*In the pool/,
    ]);
  });

  await test.step('a draft is checked', async () => {
    await goTo(page, 'Draft');
    await page
      .getByRole('textbox', {name: 'Draft'})
      .fill(
        [
          `“Short grants make everyone nervous” ([source](${accessible.url})).`,
          `"Reserves would cover four years" ([evaluation](${pdf.url})).`,
          `See ${paywalled.url}, ${swapped.url}, ${missing.url} and https://elsewhere.example/report.`,
        ].join('\n\n'),
      );
    await page.getByRole('button', {name: 'Check the draft'}).click();
    await expect(page.getByRole('list', {name: 'Findings'}).getByRole('listitem')).toContainText([
      'Not in its source',
      'Internal only',
      'not about endowments',
      'Dead',
      'Outside the corpus',
    ]);
    await expect(page.getByText('6 citations and 2 quotations checked: 5 problems.')).toBeVisible();
    await saved(page);
    await page.reload();
    await expect(page.getByRole('textbox', {name: 'Draft'})).toHaveValue(/^“Short grants/);
  });

  await test.step('the corpus is exported, and the export restores the pool', async () => {
    await goTo(page, 'Sources');
    await saved(page);
    const outside = await exported(page, 'Export the citable corpus');
    expect(outside.index.match(/(?<=url: ").*(?=")/g)).toEqual([accessible.url, pdf.url]);
    const {zip, paths, index} = await exported(page, 'Export the pool');
    expect(paths).toContainEqual(expect.stringMatching(/^\d{4}-\d\d-\d\d_how-should.*\/relevant_results\/.*\.pdf$/));
    expect(index).toMatch(/Examined and rejected[\s\S]*not about endowments[\s\S]*Gaps[\s\S]*Risks/);

    await colleague.goto('/');
    await colleague.getByRole('button', {name: 'New source pool'}).click();
    const file = {name: 'pool.zip', mimeType: 'application/zip', buffer: zip};
    await colleague.getByRole('dialog').locator('input[type=file]').setInputFiles(file);
    await expect(colleague.getByRole('button', {name: 'In corpus 4'})).toBeVisible();
    await expect(row(colleague, swapped.title)).toContainText('Rejected');
    expect(colleague.url()).not.toBe(page.url());
  });
});
