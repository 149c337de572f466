import {sampleTruth} from '../connectors/sample/ground-truth.ts';
import {NEWS_PAGE} from '../zero-schema/enrich/packs/news-page.ts';
import {expect, test} from './support/fixtures.ts';
import {cell, sheetReady, typeInCell} from './support/sheet.ts';
import {closeSearches, openWorkflow} from './workflow/page.ts';

// Every scene is on the sample, with no model. Paid searches are played by a loopback server.
test.afterEach(closeSearches);

test('a healthy sheet raises no issue', async ({team, sql}) => {
  const w = await openWorkflow(team, sql);
  const faulty = sampleTruth().filter(({quirk}) => quirk);
  await w.call('record.archive', {recordIds: await w.idsOf(faulty.map(({name}) => name))});
  await w.run('Run the plan');
  await w.call('item.accept_best', {bundleKey: 'news-page', least: 0});
  await w.run('Run Workflow Pulse');
  await expect(w.region('Goal')).toContainText(/100%\s*Met/);
  await expect(w.region('Goal Work')).toContainText('The goal is met. No change.');
  await expect(w.page.getByText('The goal is met and nothing is wrong.')).toBeVisible();
  expect(await w.issues()).toEqual([]);
});

test('more missing rows hold a suggestion, a moved site is put right with one click, and further passes add no duplicates', async ({
  team,
  sql,
}) => {
  const w = await openWorkflow(team, sql);
  await expect(w.region('Goal')).toContainText('Missing rows with a suggestion: News page 0%');
  await w.run('Run Workflow Pulse');
  await expect(w.issue('Did for you', /Try Site.* missing rows/)).toContainText('To be checked by');
  await expect(w.region('Goal')).toContainText(/Missing rows with a suggestion: News page [78]\d%/);

  await w.run('Run Workflow Pulse');
  await expect(w.issue('Did for you', /Try Site/)).toContainText(
    /It worked: it gave \d+ of \d+ missing rows a suggestion/,
  );
  await w
    .issue('Needs you', /Kelderby.*has moved/)
    .getByRole('button', {name: 'Correct the website'})
    .click();
  const moved = w.issue('Did for you', /Kelderby.*has moved/);
  await moved.getByRole('button', {name: 'Receipt'}).click();
  await expect(w.page.getByRole('dialog')).toContainText('kelderbyhospice.example');
  await w.page.keyboard.press('Escape');
  await moved.getByRole('link', {name: 'Show 1 row'}).click();
  await expect(await cell(w.page, 'Kelderby', 'Website')).toContainText('kelderbyfriends.example');
  await w.page.goBack();

  await w.run('Run Workflow Pulse');
  const found = await w.issues();
  await w.run('Run Workflow Pulse');
  expect(await w.issues()).toEqual(found);
  await expect(w.region('Needs you').getByRole('article')).toHaveCount(0);
  await moved.getByRole('button', {name: 'Undo'}).click();
  await expect(moved).toHaveCount(0);
  await w.run('Run Workflow Pulse');
  await w.toggle();
  await expect(await cell(w.page, 'Kelderby', 'Website')).toContainText('kelderbyhospice.example');
});

test('a moved site that a person typed is a decision', async ({team, sql}) => {
  const w = await openWorkflow(team, sql);
  await w.onlyRows(['Kelderby Hospice Friends']);
  await w.toggle();
  await typeInCell(w.page, 'Kelderby', 'Website', 'kelderbyhospice.example');
  await sheetReady(w.page);
  await w.toggle();
  await w.page.getByRole('slider', {name: 'Autonomy'}).press('End');
  await expect.poll(async () => (await w.call('workflow.get')).workflow.settings.autonomy).toBe('full');
  await w.run('Run the plan');
  await w.run('Run Workflow Pulse');
  const moved = w.issue('Needs you', /Kelderby.*has moved/);
  await expect(moved).toContainText('A person typed this value.');
  await w.toggle();
  await expect(await cell(w.page, 'Kelderby', 'Website')).toContainText('kelderbyhospice.example');
  await w.toggle();
  await moved.getByRole('button', {name: 'Correct the website'}).click();
  await expect(w.issue('Did for you', /Kelderby.*has moved/)).toBeVisible();
  await w.toggle();
  await expect(await cell(w.page, 'Kelderby', 'Website')).toContainText('kelderbyfriends.example');
});

test('a step whose input column was deleted ends as a decision', async ({team, sql}) => {
  const w = await openWorkflow(team, sql);
  await w.onlyRows(['Averlock Foundation']);
  const [{id: columnId}] = await sql`select id from columns where sheet_id = ${w.sheetId} and name = 'Website'`;
  await w.call('column.delete', {columnId});
  await expect(w.page.getByText('Plan Drift is due', {exact: true})).toBeVisible();
  await w.expand('Platform health');
  await expect(w.page.getByRole('button', {name: 'Run now', disabled: true})).toHaveCount(3);
  await w.run('Run Workflow Pulse');
  await w.run('Run the plan', 'partial');
  await w.run('Run Workflow Pulse');
  expect(await w.issues()).toEqual(['decision: The column “Website” was deleted']);
  await w
    .issue('Needs you', /was deleted/)
    .getByRole('button', {name: 'Restore the column'})
    .click();
  await expect(w.issue('Did for you', /was deleted/)).toBeVisible();
  await expect(w.page.getByRole('button', {name: 'Run now', disabled: false})).toHaveCount(3);
  await w.run('Run the plan');
});

test('throttled fires are retried and fixed', async ({team, sql}) => {
  const w = await openWorkflow(team, sql);
  const search = await w.chain(['serpapi']);
  await w.onlyRows(['Averlock Foundation', 'Copper Wren', 'Slate Otter']);
  search.state.answer = query => (query.includes('averlock') ? 200 : 429);
  await w.run('Run the plan');
  search.state.answer = () => 200;
  await w.run('Run Workflow Pulse');
  await expect(w.issue('Did for you', 'SerpApi failed on 2 rows: throttled')).toContainText('Retry 2 rows');
  await w.run('Run Workflow Pulse');
  expect(await w.issues()).toEqual(['fixed: SerpApi failed on 2 rows: throttled']);
  await expect(w.region('Goal')).toContainText('Missing rows with a suggestion: News page 10%');
});

test('a rejected key is one decision, however many rows failed', async ({team, sql}) => {
  const w = await openWorkflow(team, sql);
  const search = await w.chain(['serpapi']);
  await w.onlyRows(w.soundNames.slice(0, 4));
  search.state.answer = () => 401;
  await w.run('Run the plan');
  await w.run('Run Workflow Pulse');
  const rejected = w.issue('Needs you', 'SerpApi rejected its key');
  await expect(rejected).toContainText('It failed on 4 rows.');
  await w.onlyRows(w.soundNames.slice(4, 6));
  await w.run('Run the plan');
  await w.run('Run Workflow Pulse');
  await expect(rejected).toContainText('It failed on 6 rows.');
  expect(await w.issues()).toEqual(['decision: SerpApi rejected its key']);

  search.state.answer = () => 200;
  await rejected.getByRole('button', {name: 'Retry 6 rows'}).click();
  await expect(rejected).toContainText('Approved, to be checked');
  await w.run('Run Workflow Pulse');
  await expect(w.issue('Did for you', 'SerpApi rejected its key')).toBeVisible();
});

test('a wasteful chain is a proposal with figures', async ({team, sql}) => {
  const w = await openWorkflow(team, sql);
  const search = await w.chain(['site', 'serpapi'], {walk: 'all'});
  search.state.answer = () => 0;
  for (const start of [0, 2, 4]) {
    await w.onlyRows(w.soundNames.slice(start, start + 2));
    await w.run('Run the plan');
  }
  await w.call('item.accept_best', {bundleKey: NEWS_PAGE.key, least: 0});
  await w.run('Run Workflow Pulse');
  const proposal = w.issue('Needs you', 'SerpApi never wins in News page');
  await expect(proposal).toContainText(
    'Site: 6 accepted from 6 fires, for 0 credits. SerpApi: 0 accepted from 6 fires, for 6 credits.',
  );
  await w.expand('Platform health');
  await w.run(w.region('Architecture').getByRole('button', {name: 'Run now'}));
  expect(await w.issues()).toEqual(['decision: SerpApi never wins in News page']);
  await proposal.getByRole('button', {name: 'Take it out of the chain'}).click();
  await expect(w.issue('Did for you', /never wins/).getByRole('button', {name: 'Undo'})).toBeVisible();
});
