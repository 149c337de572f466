import {fork} from 'node:child_process';
import {randomUUID} from 'node:crypto';
import {once} from 'node:events';
import {createReadStream, mkdtempSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {Command} from 'commander';
import {createWorkspace} from '../../server/core/accounts/workspaces.ts';
import {migrate} from '../../server/core/database/migrations.ts';
import type {Sql} from '../../server/core/database/sql.ts';
import {openServices, type Services} from '../../server/core/services.ts';
import {readSettings} from '../../server/core/settings.ts';
import {callVerb} from '../../server/core/verbs/dispatch.ts';
import {awaitRegister} from '../../server/enrich/registers/await-register.ts';
import {storeFile} from '../../server/enrich/registers/files.ts';
import {streamTable} from '../../server/enrich/registers/stream-table.ts';
import {FEATURES} from '../../server/features.ts';
import {POSTGRES, startCluster} from '../../server/ops/launcher/postgres-cluster.ts';
import {Supervisor} from '../../server/ops/launcher/supervisor.ts';
import {guessColumns} from '../../server/sheets/tables/guess-columns.ts';
import {testEnv} from '../../server/testing/settings.ts';
import type {Actor} from '../../zero-schema/core/verbs/actor.ts';
import type {Identity} from '../../zero-schema/enrich/registers/identity.ts';
import type {Layout, Roles} from '../../zero-schema/enrich/registers/register.ts';
import {identityFrom, rolesOfHeaders} from '../../zero-schema/enrich/registers/roles.ts';
import {loadRegister} from '../../zero-schema/enrich/registers/verbs.ts';
import {Report} from '../speed/report.ts';
import {tenfold} from './tenfold.ts';
import type {Matched, Matching} from './worker.ts';

type Table = {columns: string[]; rows: string[][]};
type Run = Matched & {loadMs: number; rowCount: number; layout: Layout};

async function readWhole(path: string): Promise<Table> {
  const {columns, batches} = await streamTable(createReadStream(path));
  const rows: string[][] = [];
  for await (const batch of batches) rows.push(...batch);
  return {columns, rows};
}

function identitiesIn({columns, rows}: Table): Identity[] {
  const roles: Roles = {...rolesOfHeaders(columns), name: [guessColumns(columns, rows).nameColumn ?? '']};
  return rows.map(row =>
    identityFrom(role => (roles[role] ?? []).flatMap(header => row[columns.indexOf(header)] || [])),
  );
}

/** Loads a register in a fresh worker, which then matches each of the list's rows once, one after another. */
async function runWinnow(
  services: Services,
  env: NodeJS.ProcessEnv,
  file: Iterable<Buffer> | AsyncIterable<Buffer>,
  list: Identity[],
): Promise<Run> {
  const {sql} = services;
  const workspaceId = await createWorkspace(sql, 'Benchmark');
  const actor: Actor = {userId: null, workspaceId, role: 'owner', via: 'cli'};
  const fileId = await storeFile(sql, workspaceId, 'register.csv', file);
  const worker = fork(new URL('worker.ts', import.meta.url), {env});
  try {
    await once(worker, 'message');
    const began = performance.now();
    const {registerId} = await callVerb(services, actor, loadRegister, {fileIds: [fileId]});
    const {rowCount, layout} = await awaitRegister(sql, workspaceId, registerId);
    const loadMs = performance.now() - began;
    worker.send({workspaceId, registerId, list} satisfies Matching);
    const [matched] = await once(worker, 'message');
    return {...(matched as Matched), loadMs, rowCount, layout};
  } finally {
    worker.disconnect();
  }
}

/** Milliseconds a row for the nearest name, with each of pg_trgm's two kinds of index. */
async function runTrigrams(sql: Sql, names: string[], list: Identity[]): Promise<Record<string, number>> {
  await sql`create extension pg_trgm`;
  await sql`create table plain_names as select unnest(${names}::text[]) as name`;
  const queries = {
    gin: (name: string) => sql`select name from plain_names where name % ${name} order by name <-> ${name} limit 1`,
    gist: (name: string) => sql`select name from plain_names order by name <-> ${name} limit 1`,
  };
  const times: Record<string, number> = {};
  for (const [kind, nearest] of Object.entries(queries)) {
    await sql.unsafe(`create index by_name on plain_names using ${kind} (name ${kind}_trgm_ops)`);
    await sql`vacuum analyze plain_names`;
    const began = performance.now();
    for (const {names} of list) await nearest(names[0] ?? '');
    times[kind] = (performance.now() - began) / list.length;
    await sql`drop index by_name`;
  }
  return times;
}

async function measure(
  services: Services,
  env: NodeJS.ProcessEnv,
  registerPath: string,
  listPath: string,
): Promise<string[]> {
  const list = identitiesIn(await readWhole(listPath));
  const {rows} = await readWhole(registerPath);
  const report = new Report(console.log);
  const small = await runWinnow(services, env, createReadStream(registerPath), list);
  const nameAt = small.layout.columns.indexOf(small.layout.roles.name?.[0] ?? '');
  const trigrams = await runTrigrams(
    services.sql,
    rows.map(row => row[nameAt] ?? ''),
    list,
  );
  for (const [kind, ms] of Object.entries(trigrams)) {
    const base = {name: `pg_trgm, ${kind}`, samples: [1000 / ms]};
    report.add(small.rowCount, {
      name: 'Rows matched',
      unit: 'a second',
      samples: [1000 / small.msEach],
      base,
      target: {atLeast: 5},
    });
  }
  const large = await runWinnow(services, env, tenfold(small.layout, rows), list);
  const grown = (name: string, figure: 'loadMs' | 'msEach', atMost: number): void =>
    report.add(large.rowCount, {
      name,
      unit: 'ms',
      samples: [large[figure]],
      base: {name: 'a tenth', samples: [small[figure]]},
      target: {atMost},
    });
  grown('Loading', 'loadMs', 12);
  grown('One match', 'msEach', 3);
  const base = {name: 'the limit', samples: [1000]};
  report.add(large.rowCount, {
    name: 'The worker’s peak',
    unit: 'MB',
    samples: [large.peakMegabytes],
    base,
    target: {below: 1},
  });
  return report.misses;
}

const [registerPath = '', listPath = ''] = new Command('npm run bench:registers --')
  .description('Times matching beside pg_trgm, and loading and matching at ten times the size.')
  .argument('<register>', 'a register, such as part of the IRS file')
  .argument('<list>', 'a list to match against it')
  .parse().args;

const dataDir = mkdtempSync(join(tmpdir(), 'winnow-bench-'));
const supervisor = new Supervisor(dataDir);
try {
  const DATABASE_URL = await startCluster(supervisor, {dataDir, password: randomUUID(), settings: {}});
  await migrate(DATABASE_URL);
  const env = {...process.env, ...testEnv({DATABASE_URL})};
  const services = await openServices(readSettings(env), FEATURES);
  const misses = await measure(services, env, registerPath, listPath).finally(services.close);
  console.log(misses.length > 0 ? `\nMissed: ${misses.join('; ')}.` : '\nNothing missed.');
  process.exitCode = misses.length > 0 ? 1 : 0;
} finally {
  await supervisor.stop(POSTGRES);
  rmSync(dataDir, {recursive: true, force: true});
}
