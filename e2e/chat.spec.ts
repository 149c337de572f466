import {startMockModel} from '../server/enrich/models/testing/mock-model.ts';
import {expect, test} from './support/fixtures.ts';
import {cell, focusCell, openSample, row} from './support/sheet.ts';

test('without a model, a suggested fire waits for a click, becomes the active fire and links to its rows', async ({
  team,
}) => {
  const {page} = await team.join('editor');
  await openSample(page);
  await focusCell(page, 'Averlock', 'Site');
  await page.keyboard.press('Control+j');
  const chat = page.getByRole('complementary', {name: 'Chat'});
  await chat.getByRole('button', {name: '/fire', exact: true}).click();
  await expect(chat.getByRole('article')).toContainText(/Fire Site on Averlock Foundation.*Free/);
  await expect(chat.getByRole('button', {name: '/fire-all'})).toHaveCount(0);
  await expect(await cell(page, 'Averlock', 'Site')).toHaveText('Fire');

  await chat.getByRole('button', {name: 'Confirm'}).click();
  await expect(chat.getByRole('article')).toContainText('1 fired: 1 found');
  await expect(page.getByRole('main').getByRole('button', {name: '1 fired'})).toBeVisible();
  await chat.getByRole('link', {name: 'See its rows'}).click();
  await expect(row(page, 'Copper Wren')).toHaveCount(0);

  await chat.getByLabel('Message', {exact: true}).fill('/accept-best 70');
  await page.keyboard.press('Enter');
  await expect(await cell(page, 'Averlock', 'News page')).toHaveText('averlock.example/news');
  await chat.getByLabel('Message', {exact: true}).fill('/filter');
  await page.keyboard.press('Enter');
  await expect(row(page, 'Copper Wren')).toBeVisible();
  await chat.getByLabel('Message', {exact: true}).fill('/filter city = leeds');
  await page.keyboard.press('Enter');
  await expect(row(page, 'Copper Wren')).toHaveCount(0);
  await expect(chat).toContainText('Filter: City is Leeds');
  await page.screenshot({path: test.info().outputPath('commands.png')});
  await chat.getByRole('button', {name: 'Put it back'}).first().click();
  await expect(row(page, 'Copper Wren')).toBeVisible();
  await chat.getByLabel('Message', {exact: true}).fill('What is left?');
  await page.keyboard.press('Enter');
  await expect(chat).toContainText('No model is set up');
});

test('with a model, an edited skill is loaded, and what a cell says becomes at most a card', async ({team, sql}) => {
  const model = await startMockModel();
  await model.useIn(sql, team.workspaceId, 'openai');
  const {page} = await team.join('editor');
  await openSample(page);
  await focusCell(page, 'Copper Wren', 'Site');
  await page.getByRole('button', {name: 'Chat', exact: true}).click();
  const chat = page.getByRole('complementary', {name: 'Chat'});
  await chat.getByRole('button', {name: 'Skills'}).click();
  await page.getByRole('dialog').getByRole('combobox').selectOption('A new skill');
  await page.getByLabel('Markdown').fill('---\nname: tidy\ndescription: Tidying a name.\n---\nDrop “The”.');
  await page.getByRole('button', {name: 'Save', exact: true}).click();
  await expect(page.getByRole('dialog').getByRole('button', {name: 'Delete'})).toBeVisible();
  await page.getByRole('dialog').getByRole('button', {name: 'Close'}).click();

  let target = {};
  model.answerWith(({prompt}) => {
    const call = (verb: string, args: object) => ({
      mode: 'invoke',
      text: '<b>Done</b>',
      calls: [{verb, args: JSON.stringify(args)}],
    });
    if (prompt.startsWith('Results')) return call('cell.set', {...target, text: 'Renamed'});
    const {recordId, columns} = JSON.parse(/\{.*\}/.exec(prompt)?.[0] ?? '');
    target = {recordId, columnId: columns[0].id};
    return call('record.get', {recordId});
  });
  await chat.getByLabel('Message', {exact: true}).fill('Set a tidy name for this row');
  await page.keyboard.press('Enter');
  await expect(chat.getByRole('article')).toContainText(/Set Name of Copper Wren.*Copper Wren.* → Renamed/);
  await page.screenshot({path: test.info().outputPath('card.png')});
  await expect(chat).toContainText('<b>Done</b>');
  await expect(chat).toContainText('skill: tidy');
  expect(model.asked[0]?.system).toContain('Drop “The”.');
  await expect(row(page, 'Renamed')).toHaveCount(0);
  await chat.getByRole('button', {name: 'Confirm'}).click();
  await expect(row(page, 'Renamed')).toBeVisible();

  const search = {verb: 'grid.show', args: JSON.stringify({search: 'averlock'})};
  model.answerWith(() => ({mode: 'invoke', text: 'Here it is.', calls: [search]}));
  await chat.getByLabel('Message', {exact: true}).fill('Find Averlock');
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('Search the records')).toHaveValue('averlock');
  await expect(row(page, 'Renamed')).toHaveCount(0);

  model.answerWith(() => new Promise(() => {}));
  await chat.getByLabel('Message', {exact: true}).fill('Think for ever');
  await page.keyboard.press('Enter');
  await chat.getByRole('button', {name: 'Cancel'}).click();
  await expect(chat).toContainText('Cancelled. Nothing was changed.');
  await page.screenshot({path: test.info().outputPath('cancelled.png')});
  model.close();
});
