import type {Reader} from '../../zero-schema/core/verbs/scope.ts';
import {fieldColumnId, REFLECTED_FIELDS, type ReflectedField} from '../../zero-schema/sources/fields.ts';
import {getSources} from '../../zero-schema/sources/lookups.ts';
import {placesOf, placeWords} from '../../zero-schema/sources/ranking.ts';
import {fieldText, type Source} from '../../zero-schema/sources/source.ts';
import {jsonb, type Sql} from '../core/database/sql.ts';
import {inTransaction, type Work} from '../core/database/transaction.ts';
import {defineTask} from '../core/jobs/task.ts';

export type PoolWork = Work & Pick<Reader, 'actor'>;

/** Takes a pool's turn for a job. Nothing comes back if the pool is gone. */
export async function lockPool(work: Work, sheetId: string): Promise<PoolWork | undefined> {
  const [pool] = await work.sql<{workspaceId: string}[]>`
    select workspace_id as "workspaceId" from source_pools where id = ${sheetId} for no key update`;
  return pool && {...work, actor: pool};
}

/** Lifts, for one piece of work, the trigger that refuses changes to the reflected cells. */
export async function asTheGate(sql: Sql, write: () => Promise<unknown>): Promise<void> {
  await sql`select set_config('winnow.reflecting', 'on', true)`;
  await write();
  await sql`select set_config('winnow.reflecting', 'off', true)`;
}

const reflection = (source: Source, rank: string): Record<ReflectedField, string> => ({
  verdict: source.stale ? 'stale' : source.verdict,
  reason: source.reason,
  status: source.status,
  rank,
  confidence: String(source.ruling?.confidence ?? ''),
  origin: source.gate.origin,
});

/** Copies what the gate knows into the cells that differ. It is not journalled: undo reflects again. */
export async function reflectSources(sql: Sql, sources: Source[], rankOf: (source: Source) => string): Promise<void> {
  const rows = sources.flatMap(source => {
    const texts = reflection(source, rankOf(source));
    const {id, sheetId} = source.record;
    const changed = REFLECTED_FIELDS.filter(field => texts[field] !== fieldText(source.record, field));
    const cells = changed.map(field => [fieldColumnId(sheetId, field), texts[field] || null]);
    return changed.length > 0 ? {id, cells: Object.fromEntries(cells)} : [];
  });
  if (rows.length === 0) return;
  await asTheGate(
    sql,
    () => sql`
      update records r set cells = jsonb_strip_nulls(r.cells || given.cells)
      from jsonb_to_recordset(${jsonb(sql, rows)}) as given (id text, cells jsonb) where r.id = given.id`,
  );
}

export async function reflectPool(work: PoolWork, sheetId: string): Promise<void> {
  const sources = await getSources(work, sheetId);
  const places = placesOf(sources);
  await reflectSources(work.sql, sources, ({id}) => placeWords(places.get(id)));
}

/** Queued by the database when the grid's own verbs change a pool. */
export const reflectLater = defineTask<{sheetId: string}>({
  name: 'reflect-pool',
  run: ({sheetId}, {services}) =>
    inTransaction(services, async work => {
      const locked = await lockPool(work, sheetId);
      if (locked) await reflectPool(locked, sheetId);
    }),
});
