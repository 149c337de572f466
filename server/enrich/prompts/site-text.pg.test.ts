import {afterAll, expect, test} from 'vitest';
import {savePrompt} from '../../../zero-schema/enrich/prompts/verbs.ts';
import {startApp} from '../../testing/app.ts';
import {startMockModel} from '../models/testing/mock-model.ts';

const app = await startApp();
const mock = await startMockModel();
afterAll(mock.close);

async function setUp() {
  const team = await app.team();
  await mock.useIn(app.sql, team.workspaceId);
  const {sheetId, recordIds} = await team.sample();
  return {team, sheetId, funder: recordIds[0], forbidden: recordIds[6]};
}

test('a model answers a question from the site’s passages and PDFs, and cites the saved page', async () => {
  const {team, funder} = await setUp();
  mock.answerWith(({prompt}) => {
    const [quote, answer] = /Each grant is worth (up to GBP [\d,]+)\./.exec(prompt);
    return {answer, quote};
  });
  const {items} = await team.fire(funder, 'model', 'grant-size');
  expect(items).toMatchObject([{value: expect.stringMatching(/^up to GBP/), url: expect.stringMatching(/\.pdf$/)}]);
  const [{body}] = await app.sql`select body from snapshots where id = ${items[0].snapshotId}`;
  expect(body.toString()).toContain(items[0].quote);
});

test('an answer whose quote is not on the site is dropped', async () => {
  const {team, funder} = await setUp();
  mock.answerWith(() => ({answer: 'Yes', quote: 'We fund anybody who asks nicely.'}));
  expect(await team.fire(funder, 'model', 'unsolicited')).toMatchObject({
    items: [],
    reason: expect.stringContaining('quote is not on the site'),
  });
});

test('a site that cannot be read costs nothing, and the model is not asked', async () => {
  const {team, forbidden} = await setUp();
  const before = mock.asked.length;
  expect(await team.fire(forbidden, 'model', 'deadline')).toMatchObject({
    status: 'error',
    cause: 'blocked',
    credits: 0,
  });
  expect(mock.asked).toHaveLength(before);
});

test('{{site text}} gives a prompt the site’s main pages', async () => {
  const {team, sheetId, funder} = await setUp();
  const prompt = {name: 'Summary', template: 'On {{name}}: {{ Site text }} The end.', outputs: [{name: 'Summary'}]};
  const {packKey} = await team.owner.call(savePrompt, {sheetId, prompt});
  mock.answerWith(() => 'A summary');
  await team.fire(funder, 'model', packKey);
  expect(mock.asked.at(-1).prompt).toMatch(
    /^On Averlock Foundation: Page: https:.*was founded in.*Chief Executive.* The end\.$/s,
  );
});
