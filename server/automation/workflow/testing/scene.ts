import {mkdtempSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {afterAll, onTestFinished} from 'vitest';
import {saveWorkflow, startPass} from '../../../../zero-schema/automation/workflow/verbs.ts';
import type {PassKind} from '../../../../zero-schema/automation/workflow/workflow.ts';
import type {ArgsOf} from '../../../../zero-schema/core/verbs/verb.ts';
import {configureConnector} from '../../../../zero-schema/enrich/connectors/verbs.ts';
import {attachBundle} from '../../../../zero-schema/enrich/packs/target-verbs.ts';
import {storePack} from '../../../../zero-schema/enrich/packs/verbs.ts';
import {accept} from '../../../../zero-schema/review/triage/verbs.ts';
import {zql} from '../../../../zero-schema/schema.ts';
import {inTransaction} from '../../../core/database/transaction.ts';
import {KEY, searchPack} from '../../../enrich/batches/testing/paid-search.ts';
import {startApp, until} from '../../../testing/app.ts';
import {beginPass} from '../pass.ts';
import {PAID, type Paid, startSearch} from './search.ts';

type Team = Awaited<ReturnType<Awaited<ReturnType<typeof startApp>>['team']>>;

export const HEADERS = ['Name', 'Website', 'Town', 'Field'];

export async function startWorkflowApp(env: Record<string, string> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'winnow-workflow-'));
  afterAll(() => rmSync(folder, {recursive: true, force: true}));
  const app = await startApp({WINNOW_DATA_DIR: folder, ...env});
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
      /** A pass whose clock reads `now`. */
      async passAt(now: number, kind: PassKind = 'pulse') {
        const workflow = await db.run(zql.workflows.where('id', sheetId).one());
        return ended(await inTransaction(app.services, work => beginPass(work, workflow, kind, now)));
      },
      pass: async (kind: ArgsOf<typeof startPass>['kind'] = 'pulse') =>
        ended((await owner.call(startPass, {sheetId, kind})).passId),
    };
  }

  /** A list of "Org 0", "Org 1" and so on, whose one step asks only the mock search. */
  async function scene({
    rows = 3,
    connectors = ['serpapi'] as readonly Paid[],
    query = '{{name}}',
    order = HEADERS,
  } = {}) {
    const team = await app.team();
    const search = await startSearch();
    onTestFinished(search.close);
    for (const account of PAID) await team.owner.call(configureConnector, {account, baseUrl: search.url, key: KEY});
    const body = Array.from({length: rows}, (_, n) =>
      order.map(header => [`Org ${n}`, `org${n}.example`, 'Leeds', 'Arts'][HEADERS.indexOf(header)]),
    );
    const sheet = await team.importRows([order, ...body]);
    const steps = connectors.map(connector => ({id: connector, connector, params: {query}, inChain: true}));
    await team.owner.call(storePack, {pack: searchPack({steps}), sheetId: sheet.sheetId});
    const workflow = await withWorkflow(team, sheet.sheetId, 'mention');
    return {
      ...team,
      ...sheet,
      ...workflow,
      search,
      pack: async () => (await db.run(zql.packs.where('workspaceId', team.workspaceId).one())).definition,
      async acceptAll() {
        for (const {id} of await db.run(zql.items.where('sheetId', sheet.sheetId)))
          await team.owner.call(accept, {itemId: id});
      },
      /** Three comparable runs of the plan. */
      async runInThirds(beforeEach?: () => Promise<void>, bundleKey = 'mention') {
        for (const third of [0, 1, 2]) {
          await beforeEach?.();
          const ids = sheet.recordIds.filter((_, n) => n % 3 === third);
          await workflow.save({steps: [{id: 'fill', bundleKey, filter: [{kind: 'records', ids}]}]});
          await workflow.pass('run');
        }
      },
    };
  }
  return {...app, folder, ended, scene, withWorkflow};
}
