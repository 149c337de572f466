import type {Page} from '@playwright/test';
import {callAs} from './support/every-feature.ts';
import {expect, test} from './support/fixtures.ts';
import {openSample} from './support/sheet.ts';

const region = (page: Page, name: string) => page.getByRole('region', {name, exact: true});

async function pulse(page: Page, count: number) {
  await page.getByRole('button', {name: 'Run Pulse'}).click();
  await expect(page.locator('details .chip', {hasText: 'Pulse done'})).toHaveCount(count, {timeout: 90_000});
}

test('a workflow on the sample finds candidates, mends a moved site and asks about a deleted column', async ({
  team,
}) => {
  const {page} = await team.join('owner');
  test.setTimeout(180_000);
  await openSample(page);
  const sheetId = new URL(page.url()).pathname.split('/')[2];
  await page.getByRole('button', {name: 'Workflow', exact: true}).click();
  await page.getByRole('button', {name: 'Approve this plan'}).click();
  await expect(region(page, 'Goal')).toContainText('Coverage: News page');
  const before = (await callAs(page, 'workflow.get', {sheetId})).values[1];

  await pulse(page, 1);
  await expect(region(page, 'Did for you')).toContainText(/Try Site.* missing rows/);
  await expect(region(page, 'Needs you').getByRole('article')).toHaveCount(0);
  const {values, workflow} = await callAs(page, 'workflow.get', {sheetId});
  expect(values[1]).toBeGreaterThan(before + 50);

  await pulse(page, 2);
  const moved = region(page, 'Did for you').getByRole('article', {name: /Kelderby.*has moved/});
  await expect(moved).toHaveCount(1);
  await moved.getByRole('button', {name: 'Undo'}).click();
  await expect(moved).toHaveCount(0);

  const columnId = workflow.baseline.columns.find(({name}) => name === 'Website').id;
  await callAs(page, 'column.delete', {columnId});
  await expect(page.getByText('Plan Drift is due', {exact: true})).toBeVisible();
  await expect(region(page, 'Goal Work').getByRole('button', {name: 'Run now'})).toBeDisabled();
  await page.getByRole('button', {name: 'Check drift'}).click();
  const deleted = region(page, 'Needs you').getByRole('article', {name: 'The column “Website” was deleted'});
  await expect(deleted).toHaveCount(1);
  await deleted.getByRole('button', {name: 'Restore the column'}).click();
  await expect(region(page, 'Did for you')).toContainText('The column “Website” was deleted');
  await expect(region(page, 'Goal Work').getByRole('button', {name: 'Run now'})).toBeEnabled();
});
