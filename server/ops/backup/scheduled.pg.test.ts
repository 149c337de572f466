import {mkdtempSync, readdirSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import postgres from 'postgres';
import {afterAll, expect, onTestFinished, test} from 'vitest';
import {setWebhook} from '../../../zero-schema/automation/workflow/verbs.ts';
import {DAY, HOUR} from '../../../zero-schema/automation/workflow/workflow.ts';
import {resumeSchedules} from '../../../zero-schema/core/accounts/verbs.ts';
import {planChecks} from '../../../zero-schema/review/updates/verbs.ts';
import {sendWebhook} from '../../automation/workflow/finalizer.ts';
import {beginDue} from '../../automation/workflow/pass.ts';
import {startWorkflowApp} from '../../automation/workflow/testing/scene.ts';
import {enqueue} from '../../core/jobs/task.ts';
import {openServices} from '../../core/services.ts';
import {callVerb} from '../../core/verbs/dispatch.ts';
import {FEATURES} from '../../features.ts';
import {startDueChecks} from '../../review/updates/plan.ts';
import {createDatabase} from '../../testing/app.ts';
import {dailyBackup} from './feature.ts';
import {restoreBackup} from './restore-backup.ts';
import {timesKept} from './rotation.ts';
import {endingOf, ensureBackup} from './scheduled.ts';
import {testRestore} from './test-restore.ts';
import {writeBackup} from './write-backup.ts';

const folder = mkdtempSync(join(tmpdir(), 'winnow-scheduled-'));
afterAll(() => rmSync(folder, {recursive: true}));
const app = await startWorkflowApp({WINNOW_BACKUP_DAYS: '2', WINNOW_BACKUP_DIR: folder});
const {settings} = app.services;
const scheduled = () => readdirSync(folder).filter(name => name.startsWith('scheduled-'));

test('the Finalizer saves a version, and makes a real backup that another database is restored from', async () => {
  const s = await app.scene({rows: 2});
  expect((await s.pass('run')).of('finalizer')?.note).toBe(
    'Saved version 1. Backed up the whole of Winnow, and tested a restore.',
  );
  expect((await s.pass('run')).of('finalizer')?.note).toMatch(/^Nothing has changed since version 1\. The last tested/);
  expect(readdirSync(folder)).toEqual(scheduled());
  expect(
    await app.sql`select from pg_database where datname = current_database() || '_winnow_restore_test'`,
  ).toHaveLength(0);
  const url = await createDatabase();
  await restoreBackup(url, join(folder, scheduled()[0]));
  const copy = postgres(url, {max: 1});
  onTestFinished(() => copy.end());
  expect(await copy`select from records`).toHaveLength(2);
}, 120_000);

test('rotation keeps the newest of some days and four weeks', () => {
  const times = Array.from({length: 120}, (_, n) => n * 12 * HOUR);
  expect([...timesKept(times, 3)].map(time => time / DAY)).toEqual([59.5, 58.5, 57.5, 55.5, 48.5, 41.5]);
});

test('a new backup rotates out old scheduled ones, and no other file', async () => {
  const old = ['01', '08', '15', '22', '29'].map(day => `scheduled-2020-01-${day}T0300Z${endingOf(settings)}`);
  const others = ['2019-01-01', '2020-02-29'].map(day => `scheduled-${day}T0300Z-another.winnow.gz`);
  for (const name of scheduled()) rmSync(join(folder, name));
  for (const name of [...old, ...others, 'before-0020.winnow.gz']) writeFileSync(join(folder, name), '');
  await ensureBackup(settings, Date.parse('2020-02-01'), Date.parse('2020-03-01T12:30Z'));
  expect(readdirSync(folder)).toEqual([
    'before-0020.winnow.gz',
    others[0],
    ...old.slice(2),
    others[1],
    `scheduled-2020-03-01T1230Z${endingOf(settings)}`,
  ]);
}, 120_000);

test('a restore that loses rows fails its test', async () => {
  const file = join(folder, 'short.gz');
  const rows = await writeBackup(settings, file, {withKey: false});
  await expect(testRestore(settings.DATABASE_URL, file, rows.set('records', 99))).rejects.toThrow('not 99');
}, 120_000);

test('when the daily backup fails, owners are told once', async () => {
  const {owner} = await app.team();
  await app.sql`update workspaces set created_at = now() - interval '1 day'`;
  writeFileSync(join(folder, 'a-file'), '');
  const services = {...app.services, settings: {...settings, WINNOW_BACKUP_DIR: join(folder, 'a-file')}};
  for (const _ of [1, 2])
    await expect(dailyBackup.run({}, {services, isLast: true, signal: new AbortController().signal})).rejects.toThrow(
      'failed',
    );
  expect(await app.sql`select text from notices where user_id = ${owner.userId}`).toEqual([
    {text: expect.stringMatching(/^The scheduled backup failed. The system said “file already exists” of .*a-file/)},
  ]);
});

test('after a restore, no workflow or check goes on or starts until a person resumes them', async () => {
  await app.sql`delete from workflows`;
  const {sheetId, workspaceId, owner, editor, search} = await app.scene({rows: 1});
  await owner.call(planChecks, {
    sheetId,
    schedule: {every: 'quarter', day: 2, hour: 9, timeZone: 'Asia/Tokyo'},
    budget: 5,
  });
  await owner.call(setWebhook, {sheetId, url: search.url});
  await enqueue(app.sql, sendWebhook, {sheetId, text: 'Hello'}, {runAt: Date.now() + DAY});
  await app.sql`insert into pulse_passes values ('cut', ${workspaceId}, ${sheetId}, 'run', '', 'running', '{}', now())`;
  await app.sql`
    insert into checks (id, workspace_id, sheet_id, is_scheduled, watch_column_ids, budget, total)
    values ('cut', ${workspaceId}, ${sheetId}, true, '[]', 5, 1)`;
  const [file, DATABASE_URL] = [join(folder, 'busy.gz'), await createDatabase()];
  await writeBackup(settings, file, {withKey: false});
  await restoreBackup(DATABASE_URL, file);

  const copy = await openServices({...settings, DATABASE_URL}, FEATURES);
  onTestFinished(() => copy.close());
  async function runningLater() {
    await beginDue(copy, Date.now() + 9 * DAY);
    await startDueChecks(copy, Date.now() + 9 * DAY);
    return copy.sql`select from pulse_passes where status = 'running' union all select from checks where status = 'running'`;
  }
  expect(await runningLater()).toHaveLength(0);
  expect(await copy.sql`select from graphile_worker.jobs where task_identifier = 'workflow_webhook'`).toHaveLength(0);
  await callVerb(copy, editor.actor, resumeSchedules, {});
  expect(await runningLater()).toHaveLength(2);
}, 120_000);
