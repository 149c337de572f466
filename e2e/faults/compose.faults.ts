import {parse} from 'csv-parse/sync';
import {expect} from '../support/fixtures.ts';
import {downloaded, row, typeInCell} from '../support/sheet.ts';
import {startCompose} from './compose-stack.ts';
import {acceptButton, acceptFirstRow, callVerb, fireOn, openPaidList, testOn} from './scene.ts';

const test = testOn(startCompose);

test('the compose file’s processes, with two servers and two workers, do the main job', async ({team, search}) => {
  const [{page: owner}, {page: colleague}] = await Promise.all([team.join('owner'), team.join('editor')]);
  const sheetId = await openPaidList(owner, colleague, search, 14, process.env.WINNOW_SECOND_URL);
  expect(new URL(colleague.url()).port).not.toBe(new URL(owner.url()).port);

  await acceptFirstRow(owner);
  await fireOn(colleague, 'hit2.example');
  await acceptButton(colleague).click();
  await expect(row(owner, 'hit2.example')).toContainText('Accepted');
  await typeInCell(owner, 'hit1.example', 'Name', 'Renamed');
  await expect(row(colleague, 'hit1.example')).toContainText('Renamed');

  await callVerb(owner, 'batch.start', {sheetId, bundleKey: 'mention', cap: 10});
  await expect(owner.getByLabel('Active fire')).toHaveText(/^10 fired: 10 found.* 10 credits · 2 capped$/);
  await expect(colleague.getByRole('button', {name: 'To review 10'})).toBeVisible();
  expect(search.requests).toHaveLength(12);
  expect(new Set(search.queries()).size).toBe(12);

  await colleague.getByRole('button', {name: 'Export'}).click();
  const file = await downloaded(colleague, () => colleague.getByRole('button', {name: 'Download'}).click());
  const records = parse(file, {bom: true, columns: true});
  expect(records).toHaveLength(14);
  expect(records.slice(0, 3)).toMatchObject([
    {Name: 'Renamed', Mention: 'https://news.example/Hit%201'},
    {Name: 'Hit 2', Mention: 'https://news.example/Hit%202'},
    {Name: 'Hit 3', Mention: ''},
  ]);
});
