import {writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {expect, onTestFinished, test} from 'vitest';
import {checkDatabase, query} from './database.ts';
import {POSTGRES, startCluster} from './postgres-cluster.ts';
import {Supervisor} from './supervisor.ts';
import {tempFolder} from './testing/temp-folder.ts';

async function start(dataDir, settings = {}) {
  const supervisor = new Supervisor(dataDir);
  const stop = () => supervisor.stop(POSTGRES);
  onTestFinished(stop);
  const url = await startCluster(supervisor, {dataDir, password: 'right', settings: {fsync: 'off', ...settings}});
  return {url, stop};
}

test('a cluster in a closed folder needs its password, and keeps its data past a stale pid file', async () => {
  const dataDir = tempFolder();
  const first = await start(dataDir);
  await checkDatabase(first.url);
  await expect(checkDatabase(first.url.replace('right', 'wrong'))).rejects.toThrow('password authentication failed');
  await query(first.url, `create table kept as select lower('ÉCOLE') as word`);
  await expect(start(dataDir)).rejects.toThrow('A Postgres that Winnow did not start');
  await first.stop();

  writeFileSync(join(dataDir, 'postgres/data/postmaster.pid'), `${process.pid}\n\n0\n${new URL(first.url).port}\n`);
  const second = await start(dataDir, {wal_level: 'replica'});
  expect(await query(second.url, 'select word from kept')).toEqual([{word: 'école'}]);
  await expect(checkDatabase(second.url)).rejects.toThrow('has wal_level=replica');
});
