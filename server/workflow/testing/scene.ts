import {mkdtempSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {afterAll, onTestFinished} from 'vitest';
import {storePack} from '../../../zero-schema/packs/verbs.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {configureConnector} from '../../../zero-schema/services/verbs.ts';
import {attachBundle} from '../../../zero-schema/sheets/verbs.ts';
import type {ArgsOf} from '../../../zero-schema/verbs/verb.ts';
import {saveWorkflow, startPass} from '../../../zero-schema/workflow/verbs.ts';
import {KEY, searchPack} from '../../batches/testing/paid-search.ts';
import {startApp, until} from '../../testing/app.ts';
import {startMockSite} from '../../testing/mock-site.ts';

type Team = Awaited<ReturnType<Awaited<ReturnType<typeof startApp>>['team']>>;

export const PAID = ['serpapi', 'brave'] as const;

/** Plays SerpApi and Brave. `state.answer` gives a status, or 0 for a reply with nothing in it. */
async function startSearch() {
  const state = {answer: (_query: string, _connector: string): number | Promise<number> => 200};
  const site = await startMockSite(async ({url}, response) => {
    const query = url.searchParams.get('q') ?? '';
    const status = await state.answer(query, url.searchParams.has('api_key') ? 'serpapi' : 'brave');
    const link = `https://news.example/${encodeURIComponent(query)}`;
    const hits = status === 200 ? [{link, url: link, title: query, snippet: query, description: query}] : [];
    const body = status >= 400 ? {error: 'Refused'} : {type: 'search', organic_results: hits, web: {results: hits}};
    response
      .writeHead(status || 200, {'content-type': 'application/json', 'retry-after': '1'})
      .end(JSON.stringify(body));
  });
  onTestFinished(site.close);
  return {...site, state};
}

export async function startWorkflowApp() {
  const folder = mkdtempSync(join(tmpdir(), 'winnow-workflow-'));
  afterAll(() => rmSync(folder, {recursive: true, force: true}));
  const app = await startApp({WINNOW_DATA_DIR: folder});
  const {db} = app;
  const ended = (passId: string) =>
    until(async () => {
      const pass = await db.run(
        zql.pulsePasses.where('id', passId).where('status', '!=', 'running').related('reviews').one(),
      );
      return pass && {...pass, of: (stage: string) => pass.reviews.find(review => review.stage === stage)};
    });

  async function withWorkflow({owner}: Team, sheetId: string, bundleKey: string) {
    const [target = ''] = (await owner.call(attachBundle, {sheetId, bundleKey})).columnIds;
    const save = (change: Omit<ArgsOf<typeof saveWorkflow>, 'sheetId'>) =>
      owner.call(saveWorkflow, {sheetId, ...change});
    await save({
      goals: [{metric: 'coverage', columnId: target, target: 90, by: '2099-01-01'}],
      steps: [{id: 'fill', bundleKey}],
      settings: {budget: 100},
    });
    const issues = () => db.run(zql.pulseIssues.where('sheetId', sheetId).related('decision').orderBy('title', 'asc'));
    return {
      target,
      save,
      issues,
      faults: async () => (await issues()).filter(({kind}) => kind === 'fault'),
      pass: async (kind: ArgsOf<typeof startPass>['kind'] = 'pulse') =>
        ended((await owner.call(startPass, {sheetId, kind})).passId),
    };
  }

  /** A list of "Org 0", "Org 1" and so on, whose one step asks only the mock search. */
  async function scene({
    rows = 3,
    connectors = ['serpapi'] as readonly (typeof PAID)[number][],
    query = '{{name}}',
  } = {}) {
    const team = await app.team();
    const search = await startSearch();
    for (const account of PAID) await team.owner.call(configureConnector, {account, baseUrl: search.url, key: KEY});
    const body = Array.from({length: rows}, (_, n) => [`Org ${n}`, `org${n}.example`, 'Leeds', 'Arts']);
    const sheet = await team.importRows([['Name', 'Website', 'Town', 'Field'], ...body]);
    const steps = connectors.map(connector => ({id: connector, connector, params: {query}, inChain: true}));
    await team.owner.call(storePack, {pack: searchPack({steps}), sheetId: sheet.sheetId});
    return {...team, ...sheet, ...(await withWorkflow(team, sheet.sheetId, 'mention')), search};
  }
  return {...app, folder, ended, scene, withWorkflow};
}
