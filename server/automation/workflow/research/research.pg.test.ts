import {expect, onTestFinished, test} from 'vitest';
import {
  cancelPass,
  decideIssue,
  readResearch,
  readWorkflow,
  startPass,
} from '../../../../zero-schema/automation/workflow/verbs.ts';
import {savePrompt} from '../../../../zero-schema/enrich/prompts/verbs.ts';
import {accept} from '../../../../zero-schema/review/triage/verbs.ts';
import {zql} from '../../../../zero-schema/schema.ts';
import {setCell} from '../../../../zero-schema/sheets/records/verbs.ts';
import {startMockModel} from '../../../enrich/models/testing/mock-model.ts';
import {sweepSnapshots} from '../../../enrich/pages/snapshots.ts';
import {until} from '../../../testing/app.ts';
import {FINDING, startLibrary} from '../testing/library.ts';
import {startWorkflowApp} from '../testing/scene.ts';

const app = await startWorkflowApp();
const QUESTION = 'Where do small charities announce their news?';

async function scene(rows: number) {
  const s = await app.scene({rows});
  const library = await startLibrary();
  onTestFinished(library.close);
  const {sheetId} = s;
  s.search.state.linkFor = query => `${library.url}/${encodeURIComponent(query)}`;
  return {
    ...s,
    library,
    research: () => s.viewer.call(readResearch, {sheetId}),
    proposals: async () => (await s.issues()).filter(({kind}) => kind === 'proposal'),
    ask: async (focus: string) => app.ended((await s.owner.call(startPass, {sheetId, kind: 'goal', focus})).passId),
    async withModel() {
      const model = await startMockModel();
      onTestFinished(model.close);
      await model.useIn(app.sql, s.workspaceId);
      return model;
    },
  };
}

/** SerpApi, which is the chain, finds nothing. Tavily finds every row, and Brave only "Org 0". */
async function deadEnd(rows: number) {
  const s = await scene(rows);
  s.search.state.answer = (query, connector) =>
    connector === 'tavily' || (connector === 'brave' && query === 'Org 0') ? 200 : 0;
  // A batch stops after eight rows that find nothing.
  for (let done = 0; done < rows; done += 8) await s.pass('run');
  return s;
}

test('with no model, it tries other ways on eight missing rows, proposes the best, and counts only what that finds', async () => {
  const s = await deadEnd(10);
  const {sheetId, recordIds, target: columnId} = s;
  expect((await s.pass('goal')).of('goal')).toMatchObject({cost: 24, note: expect.stringContaining('3 trials')});
  expect(await app.db.run(zql.items.where('sheetId', sheetId))).toEqual([]);
  const [proposal, ...others] = await s.proposals();
  expect([proposal.title, proposal.actionTaken, others]).toEqual([
    'Add Tavily with “{{name}}” to Mention',
    'Add it and fire on 10 rows, for at most 10 credits',
    [],
  ]);
  const {facts, hypotheses, sources} = proposal.evidence.grounds;
  expect(facts.map(({text}) => /(\d) of 8/.exec(text)?.[1])).toEqual([undefined, '8', '1', '0']);
  expect(hypotheses[0]).toContain('about 10 of the 10');
  expect(sources).toHaveLength(3);
  expect(sources[0]).toMatchObject({publishedAt: expect.stringMatching(/^2024-05-06/), readAt: expect.any(Number)});
  expect((await s.viewer.call(readWorkflow, {sheetId}))?.budgetLeft).toBe(100 - 10 - 24);

  const sent = s.search.requests.length;
  await s.pass('goal');
  expect([s.search.requests.length, (await s.proposals())[0].evidence.grounds.sources]).toEqual([sent, sources]);

  await s.owner.call(decideIssue, {issueId: proposal.id, approve: true});
  await s.pass('goal');
  await s.owner.call(setCell, {recordId: recordIds[0], columnId, text: 'https://typed.example'});
  const verdict = async () => (await s.pass('goal')) && (await s.proposals())[0].forecast?.verdict;
  expect(await verdict()).toMatch(/^Too early to tell: 0 cells hold a value that it found.*0% to 10% in all/);
  const [item] = await app.db.run(zql.items.where('recordId', recordIds[1]));
  await s.owner.call(accept, {itemId: item.id});
  expect(await verdict()).toMatch(/^It worked: 1 cell holds a value that it found/);
}, 120_000);

test('a hit whose page is gone does not count, and a rejected proposal gives way to the next best', async () => {
  const s = await deadEnd(3);
  s.search.state.linkFor = query => `${s.library.url}/${query === 'Org 1' ? 'gone' : encodeURIComponent(query)}`;
  await s.pass('goal');
  const [{id: issueId, detail}] = await s.proposals();
  expect(detail).toContain('2 of 3 rows');
  await s.owner.call(decideIssue, {issueId, approve: false});
  await s.pass('goal');
  expect((await s.proposals()).map(({title, outcome}) => `${title.slice(4, 9)} ${outcome}`)).toEqual([
    'Brave decision',
    'Tavil rejected',
  ]);
});

test.each([
  ['no budget', {settings: {budget: 2}}],
  ['“Ask first”', {settings: {autonomy: 'ask'}}],
  ['a constraint', {constraints: [{kind: 'boundary', text: 'Pay nothing', freeOnly: true}]}],
] as const)('with %s, it neither searches nor tries', async (_, change) => {
  const s = await deadEnd(2);
  await s.save(change);
  await s.ask(QUESTION);
  expect(s.search.requests).toHaveLength(2);
  expect((await s.research())[0].note).toContain('The web was not searched.');
});

test('with no model, a question is searched for, and its pages are quoted, dated and kept', async () => {
  const s = await scene(1);
  await s.save({steps: [], settings: {focus: QUESTION}});
  await s.pass('goal');
  const [{question, facts, sources, credits}] = await s.research();
  expect([question, facts, credits]).toEqual([QUESTION, expect.any(Array), 1]);
  expect(facts).toEqual([{quote: FINDING, url: sources[0].url}]);
  // A standing question is not paid for again while its answer is fresh.
  await s.pass('goal');
  expect(s.search.requests).toHaveLength(1);
  await app.sql`update snapshots set read_at = now() - interval '30 days'`;
  await sweepSnapshots.run({}, {services: app.services, isLast: true, signal: new AbortController().signal});
  expect(await app.sql`select from snapshots where workspace_id = ${s.workspaceId}`).toHaveLength(1);
});

test('a model searches and reads, and only what its pages say is a fact', async () => {
  const s = await scene(1);
  const model = await s.withModel();
  await s.save({steps: [], settings: {goalModel: 'mock-small'}});
  const url = `${s.library.url}/survey`;
  const action = {verb: 'batch.start', args: JSON.stringify({sheetId: s.sheetId, bundleKey: 'mention', cap: 500})};
  model.answerWith(({prompt}) =>
    prompt.includes(FINDING)
      ? {
          conclusion: 'Look in the bulletin.',
          facts: [FINDING, FINDING.replace('seldom', '…'), 'Nobody reads the bulletin.'].map(quote => ({url, quote})),
          hypotheses: ['Larger ones do too.'],
          actions: [{...action, title: 'Search the bulletin', why: 'It is where they are.'}],
        }
      : {conclusion: '', searches: ['survey'], pages: [`${s.library.url}/made-up?cells=Leeds`]},
  );
  await s.ask(QUESTION);
  expect(model.asked[0].prompt).toContain(QUESTION);
  expect(s.library.requests.map(each => each.url.pathname)).not.toContain('/made-up');
  const [{evidence}] = await s.issues();
  expect(evidence.grounds).toMatchObject({
    facts: [{quote: FINDING, url}],
    hypotheses: ['Larger ones do too.', expect.stringContaining('not in the page'), expect.stringContaining('Nobody')],
    sources: [{url}],
  });
});

test('a working note outlasts a cancelled pass, and the next review is given it', async () => {
  const s = await scene(1);
  const model = await s.withModel();
  await s.save({steps: [], settings: {goalModel: 'mock-small'}});
  const {promise, resolve} = Promise.withResolvers<object>();
  model.answerWith(() => (model.asked.length > 1 ? promise : {conclusion: '', searches: ['a'], note: 'Try parishes.'}));
  await s.owner.call(startPass, {sheetId: s.sheetId, kind: 'goal'});
  await until(() => model.asked[1]);
  await s.owner.call(cancelPass, {sheetId: s.sheetId});
  resolve({conclusion: 'Done.'});
  await s.pass('goal');
  expect(model.asked[2].prompt).toContain('Try parishes.');
});

test('Architecture tries other templates against what people chose, and proposes one that agrees more', async () => {
  const s = await scene(6);
  const right = (row: string) => `https://right.example/${row}`;
  s.search.state.linkFor = query => (query.startsWith('"') ? right(/\d/.exec(query)[0]) : 'https://wrong.example/page');
  await s.runInThirds();
  await app.sql`update findings set state = 'discarded' where sheet_id = ${s.sheetId}`;
  for (const [row, recordId] of s.recordIds.entries())
    await s.owner.call(setCell, {recordId, columnId: s.target, text: right(`${row}`)});
  await s.pass('architecture');
  const [proposal] = await s.proposals();
  expect(proposal.detail).toBe('“"{{name}}" mention” agreed with people on 6 of 6 rows, and the present wording on 0.');
  await s.owner.call(decideIssue, {issueId: proposal.id, approve: true});
  expect((await s.pack()).steps[0].params.query).toBe('"{{name}}" mention');
});

test('Architecture tries other wording for a prompt', async () => {
  const s = await scene(6);
  const {sheetId} = s;
  const model = await s.withModel();
  model.answerWith(({prompt}) => (prompt.includes('Give only') ? 'Arts' : 'Certainly! It is in the arts.'));
  const prompt = {name: 'Sector', template: 'What sector is {{Name}} in?', outputs: [{name: 'Sector'}]};
  const {packKey} = await s.owner.call(savePrompt, {sheetId, prompt});
  await s.runInThirds(undefined, packKey);
  await app.sql`update findings set state = 'discarded' where sheet_id = ${sheetId}`;
  const {id: columnId} = await app.db.run(zql.columns.where('sheetId', sheetId).where('name', 'Sector').one());
  for (const recordId of s.recordIds) await s.owner.call(setCell, {recordId, columnId, text: 'arts'});
  await s.pass('architecture');
  const [proposal] = await s.proposals();
  expect(proposal).toMatchObject({title: 'Reword the prompt Sector', detail: expect.stringContaining('6 of 6 rows')});
  await s.owner.call(decideIssue, {issueId: proposal.id, approve: true});
  expect((await app.db.run(zql.packs.where('key', packKey).one())).definition.steps[0].params.prompt).toContain(
    'Give only the Sector',
  );
});
