import type {Page} from '@playwright/test';
import {startMockModel} from '../server/enrich/models/testing/mock-model.ts';
import {expectAccessible} from './support/accessibility.ts';
import {expect, test} from './support/fixtures.ts';
import {
  block,
  downloaded,
  focusCell,
  fromSheetMenu,
  importCsv,
  openSample,
  openTab,
  row,
  saved,
  typeInCell,
} from './support/sheet.ts';

const FUNDS = `Name,Town,Mission
Alder Fund,Leeds,
Birch Trust,York,Written by a person
Cedar House,Bath,
Damson Appeal,Ely,
Elm Society,Ripon,
`;

const flow = (page: Page) => page.getByRole('navigation', {name: 'Flow'});
const step = (page: Page, name: string) => flow(page).getByRole('link', {name}).click();
const card = (page: Page, name: string) => page.getByRole('article', {name});
const button = (page: Page, name: string | RegExp) => page.getByRole('button', {name, exact: true});

async function promote(page: Page, name: string) {
  await page.getByLabel('Version name').fill(name);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('list', {name: 'Versions'})).toContainText(name);
  await expect(page.getByText('No cell differs.')).toBeVisible();
}

test('a prompt goes from Compose through both reviews to Promote', async ({team}) => {
  const model = await startMockModel(({prompt}) => {
    if (prompt.includes('Damson')) return {trouble: 'refused'};
    return {Mission: `Serves ${/ of (\w+)/.exec(prompt)?.[1]}. See ${model.url}/invented.`, Founded: 1921};
  });
  const {page} = await team.join('owner');
  const {keyboard} = page;
  await page.setViewportSize({width: 1280, height: 760});
  await importCsv(page, FUNDS);

  await test.step('Compose completes tokens and names an unbound one', async () => {
    await fromSheetMenu(page, 'Write a prompt');
    await expect(flow(page)).toHaveText(/1 Collect2 Compose3 Request4 Responses5 Promote/);
    await expect(page.getByText('No model is set up')).toBeVisible();
    await page.getByLabel('Prompt name').fill('Profile');
    await page.getByLabel('Template').pressSequentially('Describe {{Name}} of {{to');
    await keyboard.press('Enter');
    await keyboard.type(' in {{County}}');
    await page.getByLabel('Column 1', {exact: true}).fill('Mission');
    await button(page, 'Add a column').click();
    await page.getByLabel('Column 2', {exact: true}).fill('Founded');
    await page.getByLabel('Type 2').selectOption('Number');
    await expect(page.getByLabel('Template')).toHaveValue('Describe {{Name}} of {{Town}} in {{County}}');
    await keyboard.press('ControlOrMeta+s');
    await expect(page.getByLabel('Versions of this prompt')).toContainText('Version 1');
    await expect(page.getByRole('alert')).toContainText('“County”');
    await expectAccessible(page);
  });

  await test.step('an owner adds a model', async () => {
    await page.getByRole('link', {name: 'Add a model'}).click();
    await page.getByLabel('Protocol').selectOption('OpenAI-compatible');
    await page.getByLabel('Address').fill(model.url);
    await page.getByLabel('Key', {exact: true}).fill('a-key-for-the-mock');
    await page.getByLabel('Model id').fill('mock-small');
    await page.getByLabel('tokens in').fill('1');
    await page.getByLabel('tokens out').fill('5');
    await button(page, 'Save and test').click();
    await expect(page.getByText('mock-small answered')).toBeVisible();
    await expectAccessible(page);
    await page.goBack();
  });

  await test.step('the previewed request is the one received', async () => {
    await step(page, 'Request');
    await expect(page.getByRole('alert')).toContainText('“County”');
    await expect(button(page, 'Fire this row')).toBeDisabled();
    await step(page, 'Compose');
    await page.getByLabel('Template').fill('Describe {{Name}} of {{Town}}.');
    await keyboard.press('ControlOrMeta+Enter');
    await expect(page.locator('mark')).toHaveText(['Alder Fund', 'Leeds']);
    await page.getByLabel('Token limit').fill('300');
    await keyboard.press('Enter');
    await keyboard.press('j');
    await keyboard.press('j');
    const body = page.getByTestId('request-body');
    await expect(body).toContainText(/"max_tokens": 300[\s\S]*Describe Cedar House of Bath\./);
    await expect(page.getByText(/about \$0\.\d+ to \$0\.\d+, and 1 credit/)).toBeVisible();
    await expect(page.locator('body')).not.toContainText('a-key-for-the-mock');
    await expectAccessible(page);
    const previewed = JSON.stringify(JSON.parse(await body.innerText()));
    await keyboard.press('f');
    await expect(card(page, 'Cedar House')).toContainText('Serves Bath.');
    expect(model.asked.at(-1)?.body).toBe(previewed);
    expect(model.requests.at(-1)?.headers.authorization).toBe('Bearer a-key-for-the-mock');
  });

  await test.step('a response is edited and accepted by keyboard', async () => {
    await expect(card(page, 'Cedar House')).toContainText('unverified');
    await keyboard.press('v');
    await expect(card(page, 'Cedar House')).toContainText('dead link');
    await keyboard.press('e');
    await card(page, 'Cedar House').getByLabel('Mission').fill('Serves Bath, in our words.');
    await keyboard.press('ControlOrMeta+Enter');
    await expect(button(page, 'Accept')).toBeVisible();
    await keyboard.press('a');
    await expect(card(page, 'Cedar House')).toContainText('✓ Accepted');
    await saved(page);
  });

  await test.step("the set's review leaves out the earlier fire", async () => {
    await step(page, 'Request');
    await keyboard.press('Shift+F');
    await page.getByRole('dialog').getByRole('button', {name: /^Fire/}).click();
    await expect(page.getByRole('article')).toHaveText([/Alder Fund/, /Damson Appeal.*Refused/, /Elm Society/]);
    await expectAccessible(page);
    await keyboard.press('s');
    await expect(card(page, 'Cedar House')).toContainText('in our words');
    await keyboard.press('s');
    await expect(card(page, 'Cedar House')).toHaveCount(0);

    await button(page, 'Alder Fund').click();
    await keyboard.press('a');
    await expect(card(page, 'Damson Appeal')).toHaveAttribute('aria-current', 'true');
    await keyboard.press('5');
    await expect(card(page, 'Damson Appeal').locator('.chip').first()).toHaveText('Needs a human');
    model.answerWith(() => ({Mission: 'A second opinion.', Founded: 1950}));
    await keyboard.press('f');
    await expect(page.getByRole('article')).toHaveText([/✓ Accepted/, /A second opinion/, /Elm Society/]);

    await keyboard.press('c');
    await expect(page.getByRole('tabpanel', {name: 'Connectors'})).toContainText(/Fire Site, free.*has no website/);
    await expectAccessible(page);
  });

  await test.step("on the grid, a person's value is not replaced unasked", async () => {
    await page.getByRole('link', {name: 'Show the grid'}).click();
    await focusCell(page, 'Birch Trust', 'Model');
    await keyboard.press('f');
    await expect(block(page)).toContainText('A second opinion.');
    await expectAccessible(page, '.results');
    await keyboard.press('a');
    await expect(page.getByRole('dialog')).toContainText('Written by a person');
    await keyboard.press('k');
    await expect(row(page, 'Birch Trust')).toContainText(/Written by a person.*1,?950/);
    await saved(page);
  });

  await step(page, 'Promote');
  await expect(button(page, 'Accepted 5')).toBeVisible();
  await expect(page.getByLabel('Still pending')).toContainText('Profile: 2 responses on 2 records');
  await promote(page, 'With missions');

  await page.goto(new URL(page.url()).pathname);
  await step(page, 'Responses');
  await expect(page.getByRole('article'), 'the Flow follows my active fire').toHaveText([/Birch Trust/]);
  model.close();
});

test('a pack goes from Records to Promote, and a version is opened, exported and restored', async ({team}) => {
  const {page} = await team.join('editor');
  const {keyboard} = page;
  await openSample(page);
  await expect(flow(page)).toHaveCount(0);

  await fromSheetMenu(page, 'Where the records came from');
  await expect(page.getByRole('main')).toContainText('imported 30 records');
  await expect(page.getByLabel('Name column').locator(':checked')).not.toHaveText('None');
  await expectAccessible(page);
  await fromSheetMenu(page, 'Write a prompt');
  await step(page, 'Responses');
  await expect(page.getByRole('heading', {name: /results are reviewed on the row/})).toBeVisible();
  await step(page, 'Request');
  await expectAccessible(page);
  await page.getByRole('link', {name: 'Preview a request'}).click();
  await expect(block(page)).toContainText('GET https://');

  const name = await page.locator('.name-cell').first().innerText();
  await focusCell(page, name, 'Site');
  await keyboard.press('f');
  await expect(
    block(page)
      .getByRole('button', {name: /^Accept/})
      .first(),
  ).toBeVisible();
  await keyboard.press('a');
  await expect(row(page, name)).toContainText('Accepted');
  await saved(page);

  await fromSheetMenu(page, 'Versions');
  const changes = page.getByRole('table', {name: 'Changed cells'});
  await expect(changes).toContainText('Accepted by Editor, from Site');
  await promote(page, 'First pass');

  await openTab(page, 'Table');
  await typeInCell(page, name, 'Website', 'moved.example');
  await saved(page);
  await fromSheetMenu(page, 'Versions');
  await expect(changes.locator('ins')).toHaveText(['moved.example']);
  await expectAccessible(page);

  await button(page, 'Open').click();
  await expect(page.getByRole('dialog')).toContainText(name);
  await expect(page.getByRole('dialog')).not.toContainText('moved.example');
  await expectAccessible(page);
  await keyboard.press('Escape');
  await page.getByRole('list', {name: 'Versions'}).getByRole('button', {name: 'Export'}).click();
  const file = `${await downloaded(page, () => page.getByRole('menuitem', {name: 'Exact CSV'}).click())}`;
  expect([file.includes(name), file.includes('moved.example')]).toEqual([true, false]);

  await button(page, 'Restore…').click();
  await button(page, 'Restore').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(page.getByText('No cell differs.')).toBeVisible();
  await keyboard.press('ControlOrMeta+z');
  await expect(changes.locator('ins')).toHaveText(['moved.example']);
});
