import {readFile} from 'node:fs/promises';
import {startMockSite} from '../server/testing/mock-site.ts';
import {expectAccessible} from './support/accessibility.ts';
import {expect, test} from './support/fixtures.ts';
import {importCsv} from './support/sheet.ts';
import {closeSearches, openWorkflow} from './workflow/page.ts';

test.afterEach(closeSearches);

test('goals, a constraint, the plan and settings are set in the page, a choice is tested, and the plan is copied', async ({
  team,
  sql,
}) => {
  const w = await openWorkflow(team, sql);
  const {page} = w;
  const search = await w.chain(['serpapi']);
  const hook = await startMockSite((_, response) => response.end('ok'));
  const link = 'https://groundworkreview.example/articles/the-overlooked-middle';
  const {
    workflow: {
      goals: [{columnId}],
    },
  } = await w.call('workflow.get');
  await w.call('cell.set', {recordId: (await w.idsOf(['Copper Wren']))[0], columnId, text: link});
  await w.call('export_profile.save', {name: 'CRM', definition: {}});

  await w.expand('Goals, plan and settings');
  await page.getByRole('button', {name: 'Add a goal'}).click();
  await page.getByLabel('Target, %').last().fill('120');
  await page.getByRole('button', {name: 'Add a constraint'}).click();
  await page.getByRole('textbox', {name: 'Constraint'}).fill('Pay for nothing');
  await page.getByLabel('Rules out').selectOption('Paid connectors');
  await page.getByRole('button', {name: 'Add a step'}).click();
  await page.getByLabel('Does').last().selectOption('Recheck links');
  await page.getByLabel('Older than, days').fill('0');
  await page.getByRole('button', {name: 'Approve the changes'}).click();
  await expect(page.getByText('a percentage cannot be above 100')).toBeVisible();
  await page.getByLabel('Target, %').last().fill('75');
  await page.getByRole('button', {name: 'Approve the changes'}).click();
  await expect(w.region('Goal')).toContainText('Freshness: News page 100% Target 75%');

  await page.getByLabel('Budget, credits a month').fill('20');
  await page.keyboard.press('Enter');
  await page.getByLabel('Workflow Pulse schedule').selectOption('Quarterly');
  await page.getByRole('combobox', {name: 'On', exact: true}).selectOption('Day 15');
  await page.getByLabel('Saved export to publish').focus();
  await page.getByLabel('Saved export to publish').selectOption('CRM');
  await page.getByLabel('Slack-compatible webhook').fill(hook.url);
  await page.getByRole('button', {name: 'Save the webhook'}).click();
  await expect(page.getByPlaceholder('Set, and hidden')).toBeVisible();
  await expect(page.getByText('It is on a fixed schedule.')).toBeVisible();
  await expect(page.getByText('20 of 20 credits left this month.')).toBeVisible();

  await w.run('Run the plan');
  await w
    .issue('Needs you', /Copper Wren is gone/)
    .getByRole('button', {name: 'Receipt'})
    .click();
  await expect(page.getByRole('dialog')).toContainText('Answered 404');
  await page.keyboard.press('Escape');
  await expect(page.getByText(/needs you: The news page of Copper Wren is gone/)).toBeVisible();
  expect(hook.requests).toEqual([]);
  hook.close();
  await w.expand('History');
  await expect(
    page.getByText(/Saved version 1\. Published “CRM”\. (Backed up the whole|The last tested)/),
  ).toBeVisible();
  const downloading = page.waitForEvent('download');
  await w.region('Published').getByRole('link').click();
  expect(await readFile(await (await downloading).path(), 'utf8')).toContain('Copper Wren');
  await page.getByRole('button', {name: 'Latest rechecks'}).click();
  await expect(page.getByRole('dialog')).toContainText(/Changed\s*Copper Wren/);
  await page.keyboard.press('Escape');

  const goalWork = w.region('Goal Work').getByRole('button', {name: 'Run now'});
  await w.run(goalWork);
  const challenge = w.issue('Challenges', 'Is “Pay for nothing” still right?');
  expect(search.requests).toEqual([]);
  await challenge.getByRole('button', {name: 'Test on 5 rows, for at most 5 credits'}).click();
  await expect(challenge).toContainText('It is being tested.');
  await w.run(goalWork);
  await expect(challenge).toContainText('The test found a suggestion for 5 of 5 rows, for 5 credits.');
  await w.expand('Platform health');
  await expectAccessible(page, '.workflow');
  await challenge.getByRole('button', {name: 'Keep it'}).click();
  await expect(challenge).toHaveCount(0);

  await page.goto('/');
  await importCsv(page, 'Name,Website\nOne,one.example\nTwo,two.example\n');
  await w.toggle();
  await page.getByLabel('Or use the workflow of').selectOption({index: 1});
  await page.getByRole('button', {name: 'Copy it here'}).click();
  await expect(w.region('Goal')).toContainText('Freshness: News page unknown');
  await expect(page.getByText('It has no budget')).toBeVisible();
});

test('the slider holds a fire for one click, and /pulse and /run-goal-work work in chat', async ({team, sql}) => {
  const w = await openWorkflow(team, sql);
  const {page} = w;
  await w.onlyRows(w.soundNames.slice(0, 3));
  await page.getByRole('slider', {name: 'Autonomy'}).press('ArrowLeft');
  await expect.poll(async () => (await w.call('workflow.get')).workflow.settings.autonomy).toBe('ask');
  await w.region('Goal Work').getByLabel('Run automatically').click();
  await expect(w.region('Goal Work').getByLabel('Run automatically')).not.toBeChecked();

  await page.getByRole('button', {name: 'Chat', exact: true}).click();
  const chat = page.getByRole('complementary', {name: 'Chat'});
  async function command(text: string) {
    await chat.getByLabel('Message', {exact: true}).fill(text);
    await page.keyboard.press('Enter');
    await w.run(chat.getByRole('button', {name: 'Confirm'}));
  }
  await command('/pulse');
  await expect(page.getByRole('status', {name: 'Latest pass'})).toHaveText('Workflow Pulse done');
  expect(await w.issues()).toEqual([]);
  await command('/run-goal-work missing rows');
  await expect(w.region('Goal Work')).toContainText('Focus: “missing rows”.');
  const held = w.issue('Needs you', /Try Site/);
  await expect(held).toContainText('Autonomy is at “Ask first”');
  expect(await sql`select from fires where sheet_id = ${w.sheetId}`).toHaveLength(0);
  await held.getByRole('button', {name: 'Fire on 3 rows'}).click();
  await w.run(w.region('Goal Work').getByRole('button', {name: 'Run now'}));
  await expect(w.issue('Did for you', /Try Site/)).toContainText('It worked');
});
