import postgres from 'postgres';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {Sql} from '../../core/database/sql.ts';
import {currentAsker} from '../../core/http/progress.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {type Stretch, stretchesOf} from './stretches.ts';

type Copy = {sheetId: string; versionId: string};

const lockKey = (sql: Sql, sheetId: string): postgres.Fragment => sql`hashtextextended(${`promote ${sheetId}`}, 0)`;

/** Not the sheet's row lock, for which colleagues' work would wait while a large sheet is copied. */
export async function lockVersions(sql: Sql, sheetId: string): Promise<void> {
  await sql`select pg_advisory_xact_lock(${lockKey(sql, sheetId)})`;
}

/** A version that is being saved would copy what has been erased since its moment. */
export async function refuseWhileSaving(sql: Sql, sheetId: string): Promise<void> {
  const [{isFree}] = await sql<
    [{isFree: boolean}]
  >`select pg_try_advisory_xact_lock(${lockKey(sql, sheetId)}) as "isFree"`;
  if (!isFree) throw new Refusal('locked', 'A version of this sheet is being saved. Try again when it is done.');
}

async function copyStretch(sql: Sql, {sheetId, versionId}: Copy, stretch: Stretch): Promise<number> {
  const {count} = await sql`
    insert into version_records (version_id, record_id, position, cells, sources)
    select ${versionId}, id, position, cells, sources from records
    where sheet_id = ${sheetId} and archived_at is null and ${stretch(sql)}`;
  return count;
}

async function dropDrafts(sql: Sql, sheetId: string): Promise<void> {
  for (const {id} of await sql<{id: string}[]>`delete from version_drafts where sheet_id = ${sheetId} returning id`) {
    await sql`set local winnow.purging = on`;
    await sql`delete from version_records where version_id = ${id}`;
  }
}

/**
 * Sync reads through a transaction before it passes on any later edit, even one that it has no use for. So each
 * stretch is committed by itself, and all of them read one snapshot.
 */
async function copyInChunks({sql, services}: ServerScope, copy: Copy, stretches: Stretch[]): Promise<number> {
  const asker = currentAsker();
  const [{snapshot}] = await sql<[{snapshot: string}]>`select pg_export_snapshot() as snapshot`;
  // Not from the pool, which those who wait for this version's lock may have emptied.
  const writer = postgres(services.settings.DATABASE_URL, {max: 1, onnotice: () => {}});
  let count = 0;
  try {
    await writer.begin(tx => dropDrafts(tx, copy.sheetId));
    await writer`insert into version_drafts (id, sheet_id) values (${copy.versionId}, ${copy.sheetId})`;
    for (const [at, stretch] of stretches.entries()) {
      count += await writer.begin('isolation level repeatable read', async tx => {
        await tx.unsafe(`set transaction snapshot '${snapshot}'`);
        return copyStretch(tx, copy, stretch);
      });
      asker.tell((at + 1) / stretches.length);
    }
    // Or Postgres takes the new version for a small one, and sorts all of it for each page.
    await writer`analyze (skip_locked) version_records (version_id, record_id, position)`;
  } finally {
    await writer.end({timeout: 1});
  }
  await sql`delete from version_drafts where id = ${copy.versionId}`;
  return count;
}

/** Copies the live records as they are at one moment, whatever others are typing, and counts them. Hold `lockVersions`. */
export async function copyVersion(scope: ServerScope, copy: Copy): Promise<number> {
  const stretches = await stretchesOf(scope.sql, copy.sheetId);
  const [only] = stretches;
  return only && stretches.length === 1 ? copyStretch(scope.sql, copy, only) : copyInChunks(scope, copy, stretches);
}
