import {expect, onTestFinished, test} from 'vitest';
import {undo} from '../../../zero-schema/core/history/verbs.ts';
import {configureMail} from '../../../zero-schema/core/mail/verbs.ts';
import {accept, discard, reopen} from '../../../zero-schema/review/triage/verbs.ts';
import {
  cancelCheck,
  planChecks,
  readCheck,
  readUpdates,
  startCheck,
} from '../../../zero-schema/review/updates/verbs.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import {startMailServer} from '../../core/mail/testing/mail-server.ts';
import {startApp, until} from '../../testing/app.ts';
import {startDueChecks} from './plan.ts';
import {recordFactChange} from './record-change.ts';
import {checkRecord} from './run-check.ts';
import {APPLY, funderScenes} from './testing/funder.ts';

const app = await startApp();
const {services, sql} = app;
const funder = funderScenes(app);

test('a first check finds dated, labelled stories, and a second finds nothing and leaves them as they were', async () => {
  const f = await funder();
  expect(await f.check()).toMatchObject({status: 'done', total: 1, withNews: 1, stories: 3, pageChanges: 0, spent: 0});
  const first = await f.list();
  expect(first.map(({kind, label, title}) => `${kind} ${label} ${title}`).sort()).toEqual([
    'story leadership New chief executive named at the trust',
    'story news Volunteers plant a mile of hedge',
    'story open-call Applications open for the spring round',
  ]);
  // The list gives no dates, so each came from its post.
  expect(first.every(({publishedAt}) => publishedAt)).toBe(true);

  const since = Date.now();
  expect(await f.check()).toMatchObject({status: 'done', withNews: 0, nothingNew: 1, stories: 0});
  expect(await f.list({since})).toEqual([]);
  expect(await f.list()).toEqual(first);

  f.site.posts.unshift('Twelve projects share the winter fund');
  expect(await f.check()).toMatchObject({stories: 1});
  expect(await f.list({since: new Date(since).toISOString()})).toMatchObject([{label: 'grants-made'}]);
  expect(await f.list({search: 'HEDGE mile'})).toHaveLength(1);
  expect(await f.list({search: '%'})).toEqual([]);
  const page = await f.owner.call(readUpdates, {sheetId: f.sheetId, limit: 3});
  expect([...page.rows, ...(await f.list({cursor: page.next}))]).toEqual(await f.list());
  await expect(f.list({since: 'last week'})).rejects.toThrow('“Since” is not a date');
});

test('a watched page is asked for conditionally, and neither an outage nor a block page becomes its baseline', async () => {
  const f = await funder({etags: true});
  await f.check();
  f.answers.length = 0;
  await f.check();
  expect(f.answers).toContain('/apply 304');
  expect(f.answers.filter(answer => answer.endsWith(' 200'))).toEqual([]);

  for (const [status, body] of [
    [503, 'Service unavailable'],
    [200, '<title>Just a moment...</title><p>Checking your browser before accessing the site.</p>'],
  ]) {
    f.site.instead['/apply'] = {status, body};
    expect(await f.check()).toMatchObject({status: 'partial', unchecked: 1, nothingNew: 0, pageChanges: 0});
  }
  f.site.instead = {};
  expect(await f.check()).toMatchObject({status: 'done', pageChanges: 0});

  f.site.apply = APPLY.replace('£20,000', '£35,000');
  expect(await f.check()).toMatchObject({pageChanges: 1});
  expect(await f.check()).toMatchObject({pageChanges: 0});
  const [change] = await f.list({kinds: ['page-change']});
  expect(change).toMatchObject({
    url: `${f.url}/apply`,
    passages: [{before: expect.stringContaining('£20,000'), after: expect.stringContaining('£35,000')}],
  });
  const cells = (await f.record(f.recordId)).cells;
  await f.editor.call(accept, {itemId: change.id});
  expect(await f.list({states: ['context']})).toMatchObject([{id: change.id}]);
  expect((await f.record(f.recordId)).cells).toEqual(cells);

  // Going back and forth is a change each time.
  f.site.apply = APPLY;
  await f.check();
  f.site.apply = APPLY.replace('£20,000', '£35,000');
  await f.check();
  expect(await f.list({kinds: ['page-change']})).toHaveLength(3);
}, 120_000);

test('a changed fact is recorded once, waits for a person, and can be taken back', async () => {
  const f = await funder();
  const columnId = f.columnId('Town');
  const change = async (value: string) => {
    const record = await f.record(f.recordId);
    const fresh = {record, columnId, value, source: 'The register', connector: 'site', url: f.url, quote: value};
    return inTransaction(services, work => recordFactChange(work, fresh));
  };
  expect([await change('Leeds'), await change('Hull'), await change('Hull')]).toEqual([false, true, false]);
  const [{id: itemId, ...update}] = await f.list();
  expect(update).toMatchObject({
    kind: 'fact-change',
    title: 'Town is now Hull',
    fact: {before: 'Leeds', after: 'Hull'},
  });
  expect(await f.text(f.recordId, 'Town')).toBe('Leeds');

  await f.editor.call(accept, {itemId});
  expect(await f.text(f.recordId, 'Town')).toBe('Hull');
  expect((await f.record(f.recordId)).sources[columnId].evidence).toMatchObject({quote: 'Hull'});
  await f.editor.call(undo, {sheetId: f.sheetId});
  expect(await f.text(f.recordId, 'Town')).toBe('Leeds');
  await f.editor.call(accept, {itemId});

  await change('York');
  const [york] = await f.list({states: ['pending']});
  await f.editor.call(accept, {itemId: york.id});
  expect(await f.text(f.recordId, 'Town')).toBe('York');
  await f.editor.call(reopen, {itemId: york.id});
  expect(await f.text(f.recordId, 'Town')).toBe('Hull');
  await f.editor.call(discard, {itemId: york.id});
  expect(await change('York')).toBe(false);

  await change('Ripon');
  const [ripon] = await f.list({states: ['pending']});
  await sql`update records set cells = cells || ${sql.json({[columnId]: 'Selby'})} where id = ${f.recordId}`;
  expect(await f.list({states: ['pending']})).toEqual([]);
  await expect(f.editor.call(accept, {itemId: ripon.id})).rejects.toThrow('now says “Selby”');
});

test('a second press joins the running check, which can be cancelled', async () => {
  const f = await funder();
  const held = Promise.withResolvers();
  f.site.hold = held.promise;
  const {checkId} = await f.owner.call(startCheck, {sheetId: f.sheetId});
  expect(await f.editor.call(startCheck, {sheetId: f.sheetId})).toEqual({checkId});
  await f.editor.call(cancelCheck, {checkId});
  held.resolve();
  await expect(f.editor.call(cancelCheck, {checkId})).rejects.toThrow('already ended');
  await until(
    async () => (await sql`select from graphile_worker.jobs where task_identifier = 'check-record'`).length === 0,
  );
  expect(await f.viewer.call(readCheck, {checkId})).toMatchObject({status: 'cancelled', stories: 0});
  expect(await f.list()).toEqual([]);
});

test('a record whose job is cut short, and then runs twice, is counted once', async () => {
  const f = await funder();
  const checkId = 'cut-short';
  const reached = {position: (await f.record(f.recordId)).position, id: f.recordId};
  await sql`
    insert into checks (id, workspace_id, sheet_id, is_scheduled, watch_column_ids, budget, total, live, reached)
    values (${checkId}, ${f.workspaceId}, ${f.sheetId}, false, '[]', 0, 1, 1, ${sql.json(reached)})`;
  const run = (signal: AbortSignal) =>
    checkRecord.run({checkId, recordId: f.recordId}, {services, signal, isLast: true});
  const stopping = new AbortController();
  const stopped = run(stopping.signal);
  await until(() => f.answers.length > 1);
  stopping.abort();
  await expect(stopped).rejects.toThrow();
  expect(await f.owner.call(readCheck, {checkId})).toMatchObject({status: 'running', live: 1});
  await Promise.all([run(new AbortController().signal), run(new AbortController().signal)]);
  expect(await f.owner.call(readCheck, {checkId})).toMatchObject({status: 'done', withNews: 1, stories: 3, live: 0});
  expect(await f.list()).toHaveLength(3);
}, 60_000);

test('a scheduled check starts at the hour of its time zone, and tells the members what is waiting', async () => {
  const f = await funder();
  const schedule = {every: 'quarter', day: 2, hour: 9, timeZone: 'Asia/Tokyo'};
  const plan = (change: object) => f.editor.call(planChecks, {sheetId: f.sheetId, schedule: {...schedule, ...change}});
  await expect(plan({timeZone: 'Mars/Olympus'})).rejects.toThrow('is not a time zone');
  await expect(plan({every: 'week', day: 9})).rejects.toThrow('day of the week');
  await plan({});
  const smtp = await startMailServer();
  onTestFinished(smtp.close);
  await f.owner.call(configureMail, smtp.settings);
  const next = async () => (await sql`select next_at from check_plans where id = ${f.sheetId}`)[0].next_at;
  const due = await next();
  expect(due.toISOString()).toMatch(/-(01|04|07|10)-02T00:00:00/);
  const checks = () => sql`select status from checks where sheet_id = ${f.sheetId}`;
  await startDueChecks(services, +due - 1);
  expect(await checks()).toHaveLength(0);
  await Promise.all([startDueChecks(services, +due), startDueChecks(services, +due)]);
  await until(async () => (await checks())[0].status === 'done');
  expect(await checks()).toHaveLength(1);
  expect((await next()).getUTCMonth()).toBe((due.getUTCMonth() + 3) % 12);
  const notices = await sql`select text, link from notices where workspace_id = ${f.workspaceId}`;
  expect(notices).toEqual(
    Array(3).fill({text: 'List was checked: 3 updates to review.', link: `/sheets/${f.sheetId}/new`}),
  );
  await until(() => smtp.received.length === 2);
  const mailed = [f.owner, f.editor].map(({userId}) => `${userId.toLowerCase()}@team.test`);
  expect(smtp.received.flatMap(({recipients}) => recipients).sort()).toEqual(mailed.sort());
}, 60_000);
