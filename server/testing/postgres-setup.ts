import {randomUUID} from 'node:crypto';
import {mkdtempSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import type {TestProject} from 'vitest/node';
import {migrate} from '../core/database/migrations.ts';
import {POSTGRES, startCluster} from '../ops/launcher/postgres-cluster.ts';
import {Supervisor} from '../ops/launcher/supervisor.ts';

declare module 'vitest' {
  interface ProvidedContext {
    /** A superuser's URL on a throw-away Postgres. Its database is migrated, and is only ever copied. */
    postgresUrl: string;
  }
}

export default async function startTestPostgres(project: TestProject) {
  const dataDir = mkdtempSync(join(tmpdir(), 'winnow-postgres-'));
  const supervisor = new Supervisor(dataDir);
  const tearDown = async () => {
    await supervisor.stop(POSTGRES);
    rmSync(dataDir, {recursive: true, force: true});
  };
  try {
    const url = await startCluster(supervisor, {dataDir, password: randomUUID(), settings: {fsync: 'off'}});
    await migrate(url);
    project.provide('postgresUrl', url);
  } catch (error) {
    await tearDown();
    throw error;
  }
  return tearDown;
}
