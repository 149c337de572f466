import {NEWS_PAGE} from '../zero-schema/enrich/packs/news-page.ts';
import {expectAccessible} from './support/accessibility.ts';
import {expect, test} from './support/fixtures.ts';
import {openWorkflow} from './workflow/page.ts';

const QUESTION = 'How are charities funded and run?';

test('a research question leads to a cited proposal, its approval and an honest follow-up', async ({
  team,
  sql,
}, info) => {
  const w = await openWorkflow(team, sql);
  const {page} = w;
  const shot = (name: string) => page.screenshot({path: info.outputPath(`${name}.png`)});
  await page.setViewportSize({width: 1280, height: 1300});
  const names = w.soundNames.slice(0, 6);
  const [typedId, ...otherIds] = await w.idsOf(names);
  const goalWork = w.region('Goal Work');
  const runGoalWork = () => w.run(goalWork.getByRole('button', {name: 'Run now'}));
  const proposal = w.issue('Needs you', /^Add .* to News page/);
  const done = w.issue('Did for you', /^Add .* to News page/);

  await test.step('a chain that asks the wrong thing finds nothing', async () => {
    const step = {id: 'searxng', connector: 'searxng', params: {query: '"{{name}} gazette"'}, inChain: true};
    await w.call('pack.save', {pack: {...NEWS_PAGE, steps: [step]}});
    await w.onlyRows(names);
    await w.run('Run the plan');
  });

  await test.step('the question is researched, and the best trial is proposed with its sources', async () => {
    await goalWork.getByLabel('Question or focus').fill(QUESTION);
    await runGoalWork();
    const research = w.region('Research').getByRole('article', {name: QUESTION});
    await expect(research.getByRole('list', {name: 'Observed'})).toContainText(/“.+” \[\d\]/);
    await expect(research).toContainText(`Searched SearXNG for “${QUESTION}”`);
    await expect(proposal.getByRole('list', {name: 'Observed'})).toContainText(
      /new suggestion for [1-6] of 6 missing rows/,
    );
    await expect(proposal.getByRole('list', {name: 'Hypotheses'})).toContainText('Nobody has judged them yet.');
    await expect(proposal.getByRole('list', {name: 'Sources'}).getByRole('listitem').first()).toContainText(
      /\.example, .*read /,
    );
    await shot('1-proposal');
    await research.locator('summary').first().click();
    await research.screenshot({path: info.outputPath('2-research.png')});
    await expectAccessible(page, '.workflow');
    await goalWork.getByLabel('Question or focus').fill('');
  });

  const {workflow} = await w.call('workflow.get');
  const [{columnId}] = workflow.goals;

  await test.step('a typed cell moves the live figure, and is not put down to the proposal', async () => {
    await proposal.getByRole('button', {name: 'Add it and fire on 6 rows'}).click();
    await expect(done).toContainText('To be checked by');
    await w.call('cell.set', {recordId: typedId, columnId, text: 'https://typed.example/news'});
    await expect(w.region('Goal').locator('.reading')).toHaveText('3%');
    await runGoalWork();
    await expect(done).toContainText('Too early to tell: 0 cells hold a value that it found');
    await shot('3-too-early');
  });

  await test.step('it worked once a value that it found is accepted', async () => {
    const [{id: itemId}] = await sql`select id from items where record_id = any(${otherIds}) order by confidence desc`;
    await w.call('item.accept', {itemId});
    await runGoalWork();
    await expect(done).toContainText('It worked: 1 cell holds a value that it found');
    await expect(done).toContainText('Values that were typed or found otherwise are not counted.');
  });

  await test.step('a decision that a person has overtaken withdraws itself', async () => {
    const [recordId] = await w.idsOf(w.soundNames.slice(7, 8));
    const [{id: websiteId}] = await sql`select website_column_id as id from sheets where id = ${w.sheetId}`;
    const type = (text: string) => w.call('cell.set', {recordId, columnId: websiteId, text});
    await type('formerly www.old.example, now acme.example');
    await w.expand('Platform health');
    await w.run(w.region('Technical').getByRole('button', {name: 'Run now'}));
    const choice = w.region('Needs you').getByRole('button', {name: 'Keep only acme.example'});
    await expect(choice).toBeVisible();
    await goalWork.getByRole('button', {name: 'Defer…'}).click();
    await goalWork.getByLabel('Because').fill('The new suggestions await review.');
    await goalWork.getByRole('button', {name: 'Defer', exact: true}).click();
    await expect(goalWork).toContainText(/Deferred until .*await review/);
    await page
      .locator('.workflow')
      .first()
      .evaluate(element => element.scrollTo(0, 0));
    await shot('4-follow-up');
    await type('acme.example');
    await expect(choice).toHaveCount(0);
  });
});
