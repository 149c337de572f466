import {createWriteStream} from 'node:fs';
import {rename, rm} from 'node:fs/promises';
import {pipeline} from 'node:stream/promises';
import {createGzip} from 'node:zlib';
import postgres from 'postgres';
import {appliedMigrations} from '../../core/database/migrations.ts';
import type {Sql} from '../../core/database/sql.ts';
import {END_OF_TABLE, fingerprintOf, LINE_FEED, type Manifest, type OnProgress, type Vault} from './format.ts';

/** Every table that holds data. Unlogged ones are caches, and the migrations are in the manifest. */
export const storedTables = async (sql: Sql): Promise<Manifest['tables']> => [
  ...(await sql<Manifest['tables']>`
    select c.relname as name, array_agg(a.attname::text order by a.attnum) as columns
    from pg_class c join pg_attribute a on a.attrelid = c.oid and a.attnum > 0 and not a.attisdropped and a.attgenerated = ''
    where c.relnamespace = 'public'::regnamespace and c.relkind = 'r' and c.relpersistence = 'p'
      and c.relname not in ('migrations', 'worker_pools')
    group by c.relname order by c.relname`),
];

type BackingUp = {withKey: boolean; onProgress?: OnProgress};

/** Each piece is one trip to zlib's thread, and Postgres sends a row at a time. */
const PIECE_BYTES = 2 ** 20;

async function* inPieces(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const held: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    held.push(chunk);
    size += chunk.length;
    if (size < PIECE_BYTES) continue;
    yield Buffer.concat(held.splice(0));
    size = 0;
  }
  if (size > 0) yield Buffer.concat(held);
}

function countLines(bytes: Buffer): number {
  let count = 0;
  for (let at = bytes.indexOf(LINE_FEED); at >= 0; at = bytes.indexOf(LINE_FEED, at + 1)) count++;
  return count;
}

async function* backupText(
  sql: Sql,
  key: string,
  {withKey, onProgress}: BackingUp,
  rows: Map<string, number>,
): AsyncGenerator<string | Buffer> {
  const jobs = await sql<{job: Manifest['jobs'][number]}[]>`
    select to_jsonb(j) || jsonb_build_object('payload', p.payload) as job
    from graphile_worker.jobs j join graphile_worker._private_jobs p using (id)
    where j.attempts < j.max_attempts or j.locked_at is not null order by id`;
  const manifest: Manifest = {
    winnowBackup: 1,
    madeAt: new Date().toISOString(),
    migrations: await appliedMigrations(sql),
    keyFingerprint: fingerprintOf(key),
    encryptionKey: withKey ? key : undefined,
    tables: await storedTables(sql),
    jobs: jobs.map(({job}) => job),
  };
  yield `${JSON.stringify(manifest)}\n`;
  for (const {name} of manifest.tables) {
    const [{count}] = await sql<[{count: number}]>`select count(*)::float8 as count from ${sql(name)}`;
    rows.set(name, count);
  }
  const total = rows.values().reduce((sum, count) => sum + count, 0);
  let done = 0;
  for (const {name} of manifest.tables) {
    for await (const piece of inPieces(await sql`copy ${sql(name)} to stdout`.readable())) {
      yield piece;
      done += countLines(piece);
      onProgress?.(done / total);
    }
    yield `${END_OF_TABLE}\n`;
  }
}

/**
 * One consistent snapshot, taken while Winnow goes on working. The file appears only once it is whole. Gives each
 * table's count of rows.
 */
export async function writeBackup(vault: Vault, file: string, options: BackingUp): Promise<Map<string, number>> {
  const rows = new Map<string, number>();
  const sql = postgres(vault.DATABASE_URL, {max: 1});
  const draft = `${file}.part`;
  try {
    await sql.begin('isolation level repeatable read, read only', tx =>
      pipeline(
        backupText(tx, vault.WINNOW_ENCRYPTION_KEY, options, rows),
        createGzip({chunkSize: PIECE_BYTES}),
        createWriteStream(draft, {mode: 0o600, flush: true}),
      ),
    );
    await rename(draft, file);
    return rows;
  } finally {
    await Promise.all([sql.end({timeout: 1}), rm(draft, {force: true})]);
  }
}
