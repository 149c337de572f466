import {mkdtempSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import postgres from 'postgres';
import {expect, onTestFinished, test} from 'vitest';
import {cancelBatch} from '../../../zero-schema/enrich/batches/verbs.ts';
import {startBulkApp} from '../../enrich/batches/testing/bulk-app.ts';
import {listOf} from '../../enrich/batches/testing/paid-search.ts';
import {createDatabase} from '../../testing/app.ts';
import {restoreBackup} from './restore-backup.ts';
import {writeBackup} from './write-backup.ts';

const {scene, services} = await startBulkApp();

test('a paid batch that was running comes back paused', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'winnow-backup-'));
  onTestFinished(() => rmSync(folder, {recursive: true}));
  const {owner, start} = await scene(listOf({Hit: 900}));
  const batchId = await start({cap: 900});
  await writeBackup(services.settings, join(folder, 'running.gz'), {withKey: false});
  await owner.call(cancelBatch, {batchId});

  const url = await createDatabase();
  await restoreBackup(url, join(folder, 'running.gz'));
  const copy = postgres(url, {max: 1});
  onTestFinished(() => copy.end());
  expect(await copy`select status, pause->>'reason' as reason from batches where id = ${batchId}`).toEqual([
    {status: 'paused', reason: expect.stringContaining('restored from a backup')},
  ]);
});
