import type {Locator} from '@playwright/test';
import type postgres from 'postgres';
import {sampleTruth} from '../../connectors/sample/ground-truth.ts';
import {startSearch} from '../../server/automation/workflow/testing/search.ts';
import {KEY} from '../../server/enrich/batches/testing/paid-search.ts';
import {NEWS_PAGE} from '../../zero-schema/enrich/packs/news-page.ts';
import {callAs} from '../support/api.ts';
import {expect, type Team} from '../support/fixtures.ts';
import {openSample, openTab} from '../support/sheet.ts';

const searches: {close(): void}[] = [];

export function closeSearches() {
  for (const search of searches.splice(0)) search.close();
}

/** An owner on the sample's Workflow page, who has approved the suggested plan. */
export async function openWorkflow(team: Team, sql: postgres.Sql) {
  const {page} = await team.join('owner');
  await openSample(page);
  const sheetId = new URL(page.url()).pathname.split('/')[2];
  const region = (name: string) => page.getByRole('region', {name, exact: true});
  const toggle = () => openTab(page, new URL(page.url()).pathname.endsWith('/workflow') ? 'Table' : 'Workflow');
  const call = (verb: string, args = {}) => callAs(page, verb, {sheetId, ...args});
  await toggle();
  await page.getByRole('button', {name: 'Approve this plan'}).click();
  await expect(region('Goal')).toContainText('Coverage: News page');

  const passes = () =>
    sql`select status from pulse_passes where sheet_id = ${sheetId} and status <> 'running' order by started_at desc`;
  async function idsOf(names: string[]) {
    const records = await sql`
      select r.id from records r join sheets s on s.id = r.sheet_id
      where s.id = ${sheetId} and cells->>s.name_column_id = any(${names})`;
    expect(records).toHaveLength(names.length);
    return records.map(({id}) => id);
  }
  return {
    page,
    sheetId,
    region,
    toggle,
    call,
    idsOf,
    soundNames: sampleTruth().flatMap(({name, quirk}) => (quirk ? [] : name)),
    issue: (list: string, name: string | RegExp) => region(list).getByRole('article', {name}),
    expand: (name: string) => page.locator('summary', {hasText: name}).click(),
    /** Every issue of the sheet, whatever its state. */
    issues: async () =>
      (await sql`select outcome, title from pulse_issues where sheet_id = ${sheetId} order by id`).map(
        ({outcome, title}) => `${outcome}: ${title}`,
      ),
    /** Presses a button that starts a pass, and waits for that pass to end. */
    async run(button: string | Locator, status = 'done') {
      const {length} = await passes();
      await (typeof button === 'string' ? page.getByRole('button', {name: button}) : button).click();
      await expect.poll(async () => (await passes()).length, {timeout: 90_000, intervals: [100]}).toBe(length + 1);
      expect((await passes())[0].status).toBe(status);
      await expect(page.locator('.issue > .row > .chip', {hasText: /(done|partial)$/})).toHaveCount(length + 1);
    },
    async onlyRows(names: string[]) {
      const filter = [{kind: 'records', ids: await idsOf(names)}];
      await call('workflow.save', {steps: [{id: 'step-1', bundleKey: NEWS_PAGE.key, filter}]});
    },
    /** Cuts the pack down to these steps, with a budget and a mock in place of SerpApi. */
    async chain(stepIds: string[], change = {}) {
      const search = await startSearch();
      searches.push(search);
      await callAs(page, 'connector.configure', {account: 'serpapi', baseUrl: search.url, key: KEY});
      await call('pack.save', {
        pack: {...NEWS_PAGE, steps: NEWS_PAGE.steps.filter(({id}) => stepIds.includes(id)), ...change},
      });
      await call('workflow.save', {settings: {budget: 100}});
      return search;
    },
  };
}
