import {fieldColumnId} from '../../zero-schema/sources/fields.ts';
import {getPool, getSource, type OpenPool} from '../../zero-schema/sources/lookups.ts';
import {fieldText, type Source} from '../../zero-schema/sources/source.ts';
import {jsonb} from '../core/database/sql.ts';
import {inTransaction} from '../core/database/transaction.ts';
import type {Attempt} from '../core/jobs/task.ts';
import {type CheckedPage, type Cited, checkCitedPage, faultyCheck} from './check-page.ts';
import {asTheGate, lockPool, type PoolWork} from './reflect.ts';

export type SourceRef = {sheetId: string; recordId: string};
export type SourceJob = OpenPool & {source: Source};

/** One transaction of a job, with the pool and the record locked. It does nothing if they are gone. */
export function withSource<Result>(
  {services, signal}: Attempt,
  {sheetId, recordId}: SourceRef,
  act: (work: PoolWork, job: SourceJob) => Promise<Result>,
): Promise<Result | undefined> {
  // What a stopping worker cut short says nothing, and is left to the next attempt.
  signal.throwIfAborted();
  return inTransaction(services, async unlocked => {
    const work = await lockPool(unlocked, sheetId);
    const found = await unlocked.sql`select from records where id = ${recordId} for no key update`;
    if (!work || found.length === 0) return undefined;
    return act(work, {...(await getPool(work, sheetId)), source: await getSource(work, recordId)});
  });
}

export function readPage(attempt: Attempt, {sheet, source}: SourceJob): Promise<CheckedPage> {
  const cited: Cited = {url: source.url, claimedTitle: fieldText(source.record, 'claimed'), isSample: sheet.isSample};
  return checkCitedPage(attempt, {purpose: 'page', workspaceId: sheet.workspaceId, sheetId: sheet.id}, cited).catch(
    error => {
      if (!attempt.isLast) throw error;
      attempt.services.log.error({error, url: source.url}, 'could not read a source');
      return faultyCheck(cited);
    },
  );
}

export type Metadata = Partial<Record<'title' | 'publisher' | 'published', string | null>>;

/** Fills the fields that nobody has typed in. Null empties one, and undefined leaves it. */
export async function writeMetadata({sql}: PoolWork, {record}: Source, metadata: Metadata): Promise<void> {
  const cells = (['title', 'publisher', 'published'] as const).flatMap(field => {
    const columnId = fieldColumnId(record.sheetId, field);
    const isTyped = record.sources[columnId] !== undefined && fieldText(record, field) !== '';
    return isTyped || metadata[field] === undefined ? [] : [[columnId, metadata[field] || null] as const];
  });
  // Metadata changes no reflected cell, so the pool need not be reflected again.
  await asTheGate(
    sql,
    () => sql`
    update records set cells = jsonb_strip_nulls(cells || ${jsonb(sql, Object.fromEntries(cells))}),
      sources = sources - ${cells.map(([columnId]) => columnId)}::text[]
    where id = ${record.id}`,
  );
}
