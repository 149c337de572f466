import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {join} from 'node:path';
import * as fc from 'fast-check';
import {expect, onTestFinished, test} from 'vitest';
import {
  cancelPass,
  copyWorkflow,
  readWorkflow,
  setWebhook,
  startPass,
} from '../../../zero-schema/automation/workflow/verbs.ts';
import {DAY, HOUR} from '../../../zero-schema/automation/workflow/workflow.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {saveExport} from '../../../zero-schema/sheets/export/verbs.ts';
import {enqueue} from '../../core/jobs/task.ts';
import {until} from '../../testing/app.ts';
import {startMockSite} from '../../testing/mock-site.ts';
import {sendWebhook} from './finalizer.ts';
import {beginDue, passTask} from './pass.ts';
import {nextPassTime} from './schedule.ts';
import {startWorkflowApp} from './testing/scene.ts';

const app = await startWorkflowApp();
const {db, sql, services} = app;

test('a pass picks a time between a day and a week ahead', async () => {
  const standing = fc.record({
    troubled: fc.boolean(),
    goalMet: fc.boolean(),
    openIssues: fc.nat(3),
    checkAt: fc.option(fc.integer({min: -DAY, max: 20 * DAY})),
  });
  await fc.assert(
    fc.asyncProperty(standing, async each => {
      const {pulseAt} = nextPassTime(0, {pulseCron: null}, each);
      expect(pulseAt).toBeGreaterThanOrEqual(DAY);
      expect(pulseAt).toBeLessThanOrEqual(7 * DAY);
    }),
    {seed: 8},
  );
});

test('on an injected clock, a lasting fault gets three fix runs a day, three hours apart, and a daily Pulse', async () => {
  const s = await app.scene({rows: 1});
  s.search.state.answer = () => 500;
  await s.pass('run');
  const start = Date.now();
  const begun: string[] = [];
  for (let hour = 1; hour <= 24; hour++) {
    for (const id of await beginDue(services, start + hour * HOUR)) begun.push(`${hour} ${(await app.ended(id)).kind}`);
  }
  expect(begun).toEqual(['1 fix', '4 fix', '7 fix', '24 pulse']);
  expect(await s.faults()).toMatchObject([{status: 'open', outcome: 'fix-failed'}]);
  // After three notes of failure it leaves the retrying to each Workflow Pulse.
  expect(await db.run(zql.workflows.where('id', s.sheetId).one())).toMatchObject({
    pulseAt: start + 2 * DAY,
    fixAt: null,
  });
}, 90_000);

async function kindsBegun(times: number[]) {
  const kinds: string[] = [];
  for (const now of times) {
    const [id] = await beginDue(services, now);
    kinds.push(id ? (await app.ended(id)).kind : 'none');
  }
  return kinds;
}

test('on an injected clock, a met goal waits a week, and a fixed schedule is kept but held to once a day', async () => {
  await sql`delete from workflows`;
  const s = await app.scene({rows: 1});
  await s.save({goals: [{metric: 'coverage', columnId: s.columnId('Town'), target: 90, by: '2099-01-01'}], steps: []});
  const next = async () => (await db.run(zql.workflows.where('id', s.sheetId).one())).pulseAt;
  const first = await next();
  expect(await kindsBegun([first - 1, first, first + 7 * DAY - 1, first + 7 * DAY])).toEqual([
    'none',
    'pulse',
    'none',
    'pulse',
  ]);

  await s.save({settings: {pulseCron: '0 6 29 2 *'}});
  const leapDay = await next();
  expect(await kindsBegun([leapDay - 1, leapDay])).toEqual(['none', 'pulse']);
  expect(new Date(await next()).toISOString()).toBe(`${new Date(leapDay).getUTCFullYear() + 4}-02-29T06:00:00.000Z`);

  for (const cron of ['* * * * *', '0 6,18 * * 1', '*/30 0 6 1 * *'])
    for (const field of ['runCron', 'pulseCron'])
      await expect(s.save({settings: {[field]: cron}})).rejects.toThrow('at most daily');
  await s.save({settings: {pulseCron: '0 9 * * 1', timeZone: 'Asia/Tokyo'}});
  expect(new Date(await next()).toUTCString()).toMatch(/^Mon.* 00:00:00 GMT$/);

  // Schedules that were stored before the rule are held to it too.
  await s.save({settings: {runCron: '0 9 * * 1'}});
  const often = {pulseCron: '0 * * * *', runCron: '* * * * *'};
  await sql`update workflows set settings = settings || ${sql.json(often)}`;
  const later = leapDay + DAY;
  expect(await kindsBegun([later, later + HOUR, later + 2 * HOUR])).toEqual(['run', 'pulse', 'none']);
  expect(await next()).toBe(later + DAY);
  await sql`delete from workflows`;
});

test('a notice tells of what a fix run found, and a webhook that keeps failing is reported to the owner', async () => {
  const s = await app.scene({rows: 1});
  const hook = await startMockSite((_, response) => response.writeHead(500).end());
  onTestFinished(hook.close);
  s.search.state.answer = () => 401;
  await s.pass('run');
  await s.pass('technical');
  await s.owner.call(setWebhook, {sheetId: s.sheetId, url: hook.url});
  const send = (isLast: boolean) =>
    sendWebhook.run({sheetId: s.sheetId, text: '<!channel>'}, {services, isLast, signal: new AbortController().signal});
  await expect(send(false)).rejects.toThrow('(500)');
  await send(true);
  expect(JSON.parse(hook.requests[0].body)).toEqual({text: '&lt;!channel&gt;'});
  expect((await s.pass()).status).toBe('done');
  expect(await sql`select text from notices where user_id = ${s.owner.userId} order by text`).toEqual([
    {text: 'A workflow’s webhook did not take its message (500).'},
    {text: 'The workflow of List needs you: SerpApi rejected its key'},
  ]);
  expect((await s.pass()).of('finalizer')?.note).not.toContain('Told');
  await s.owner.call(setWebhook, {sheetId: s.sheetId, url: null});
});

test('a scheduled run does its steps, then saves a version and publishes, and tells nobody of results', async () => {
  await sql`delete from workflows`;
  const s = await app.scene();
  const hook = await startMockSite((_, response) => response.end('ok'));
  onTestFinished(hook.close);
  await s.owner.call(saveExport, {sheetId: s.sheetId, name: 'CRM', definition: {}});
  await s.owner.call(setWebhook, {sheetId: s.sheetId, url: `${hook.url}/secret-path`});
  await expect(s.save({settings: {runCron: 'daily please'}})).rejects.toThrow('not a cron expression');
  await s.save({settings: {runCron: '0 6 29 2 *', publish: 'CRM'}});
  const runAt = (await db.run(zql.workflows.where('id', s.sheetId).one()))?.runAt ?? 0;
  const pass = await app.ended((await beginDue(services, runAt))[0]);
  expect(pass.reviews.map(({stage, status}) => `${stage} ${status}`).sort()).toEqual(['finalizer done', 'steps done']);
  expect(pass.of('finalizer')?.note).toContain('Saved version 1. Published “CRM”.');
  expect(hook.requests).toEqual([]);
  expect(await sql`select from notices where workspace_id = ${s.workspaceId}`).toHaveLength(0);
  expect(JSON.stringify([await sql`select * from events`, await sql`select * from workflow_webhooks`])).not.toContain(
    'secret-path',
  );
  expect((await s.pass('run')).of('finalizer')?.note).toMatch(/Nothing has changed since version 1/);
});

test('a pass that is killed resumes without repeating a stage or a request', async () => {
  const {sheetId, workspaceId, search, issues} = await app.scene();
  const {promise, resolve} = Promise.withResolvers<number>();
  search.state.answer = () => promise;
  await sql`insert into pulse_passes values ('killed', ${workspaceId}, ${sheetId}, 'pulse', '', 'running', '{}', now())`;
  const child = spawn(process.execPath, [join(import.meta.dirname, 'testing/carry-out.ts'), 'killed'], {
    env: services.settings.env,
    stdio: 'ignore',
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  await until(() => search.requests[0]);
  child.kill('SIGKILL');
  await once(child, 'exit');
  const before = await db.run(zql.pulseReviews.where('passId', 'killed').orderBy('stage', 'asc'));
  expect(before.map(({stage}) => stage)).toEqual(['drift', 'gate']);
  resolve(200);
  await enqueue(sql, passTask, {passId: 'killed'});
  const pass = await app.ended('killed');
  expect([pass.status, pass.reviews.length, pass.of('drift'), pass.of('gate')]).toEqual(['done', 6, ...before]);
  expect([search.requests.length, (await issues()).length]).toEqual([3, 1]);
}, 90_000);

test('one pass runs at a time, and Cancel stops it and its batch', async () => {
  const {sheetId, owner, search} = await app.scene();
  const {promise, resolve} = Promise.withResolvers<number>();
  search.state.answer = () => promise;
  const {passId} = await owner.call(startPass, {sheetId});
  await until(() => search.requests[0]);
  await expect(owner.call(startPass, {sheetId})).rejects.toThrow('already running');
  await owner.call(cancelPass, {sheetId});
  resolve(200);
  await until(
    async () => (await sql`select from graphile_worker.jobs where task_identifier = 'workflow_pass'`).length === 0,
  );
  const {status, reviews} = await app.ended(passId);
  expect([status, reviews.length]).toEqual(['cancelled', 2]);
  expect(await db.run(zql.batches.where('sheetId', sheetId))).toMatchObject([{status: 'cancelled'}]);
});

test('a workflow is copied to another sheet by column name, without its budget', async () => {
  const s = await app.scene();
  const rows = [{kind: 'filled' as const, columnId: s.columnId('Town')}];
  await s.save({
    constraints: [{kind: 'choice', text: 'Not placed ones', rows}],
    steps: [{id: 'fill', bundleKey: 'mention', filter: rows}],
  });
  const copyTo = ({sheetId}: {sheetId: string}) => s.owner.call(copyWorkflow, {sheetId, from: {sheetId: s.sheetId}});
  await expect(copyTo(await s.importRows([['Name'], ['Other']]))).rejects.toThrow('reads “Town”');
  const {sheetId, columnId} = await s.importRows([
    ['Name', 'Mention', 'town'],
    ['Other', 'here', ''],
  ]);
  await copyTo({sheetId});
  const filter = [{columnId: columnId('town')}];
  expect(await s.owner.call(readWorkflow, {sheetId})).toMatchObject({
    values: [100],
    budgetLeft: 0,
    drift: [],
    workflow: {goals: [{columnId: columnId('Mention')}], steps: [{filter}], constraints: [{rows: filter}]},
  });
});
