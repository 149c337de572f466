import {DAY, type Goal, type Measure, measureKey, meets} from '../../../zero-schema/automation/workflow/workflow.ts';
import type {Sql} from '../../core/database/sql.ts';
import type {Work} from '../../core/database/transaction.ts';
import {type Outline, packsFilling} from './look.ts';

const FRESH_FOR = 90 * DAY;
/** Any character that JavaScript's `trim` keeps, whatever the database's locale. */
const VISIBLE = '[^\\t-\\r \\u00a0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000\\ufeff]';

const share = (part: number, whole: number): number | null => (whole === 0 ? null : (100 * part) / whole);

export const isFilled = (sql: Sql, columnId: string) => sql`coalesce(r.cells->>${columnId}::text ~ ${VISIBLE}, false)`;

const packKeysOf = (outline: Outline, columnId: string): string[] =>
  packsFilling(outline, columnId).map(({key}) => key);

type Census = {rows: number; filled: number; missing: number; holding: number};

/** `holding` are the missing rows with a suggestion that awaits review. */
export async function census(sql: Sql, outline: Outline, columnId: string): Promise<Census> {
  const sheetId = outline.sheet.id;
  const [counts] = await sql<[Census]>`
    select count(*)::int as rows, count(*) filter (where filled)::int as filled,
      count(*) filter (where not filled and not marked)::int as missing,
      count(record_id) filter (where not filled and not marked)::int as holding
    from (
      select id, ${isFilled(sql, columnId)} as filled, sources->${columnId}::text->>'kind' = 'no-data' is true as marked
      from records r where sheet_id = ${sheetId} and archived_at is null
    ) cells left join (
      select distinct record_id from pulse_states, unnest(${packKeysOf(outline, columnId)}::text[]) as key
      where sheet_id = ${sheetId} and (packs->key->'counts'->>'pending')::int > 0 and packs->key->>'finalized' = 'false'
    ) waiting on record_id = id`;
  return counts;
}

/** An imported value that was never rechecked has no known age. */
async function freshness(sql: Sql, {sheet}: Outline, columnId: string, now: number): Promise<number | null> {
  const [{fresh, known}] = await sql<[{fresh: number; known: number}]>`
    select count(*) filter (where greatest(set_at, checked) > ${now - FRESH_FOR}::float8 and (is_sound or set_at > coalesce(checked, 0)))::int as fresh,
      count(coalesce(set_at, checked))::int as known
    from (
      select (sources->${columnId}::text->>'at')::float8 as set_at, extract(epoch from checked_at) * 1000 as checked, is_sound
      from records r left join workflow_rechecks on record_id = r.id and column_id = ${columnId}
      where sheet_id = ${sheet.id} and archived_at is null and ${isFilled(sql, columnId)}
    ) ages`;
  return share(fresh, known);
}

/** Null when there is nothing to measure, which is not the same as zero. */
export async function measure(
  sql: Sql,
  outline: Outline,
  {metric, columnId}: Measure,
  now: number,
): Promise<number | null> {
  if (!outline.columns.some(({id}) => id === columnId)) return null;
  if (metric === 'freshness') return freshness(sql, outline, columnId, now);
  if (metric === 'coverage' || metric === 'candidates') {
    const {rows, filled, missing, holding} = await census(sql, outline, columnId);
    return metric === 'coverage' ? share(filled, rows) : share(holding, missing);
  }
  const ours = () => sql`sheet_id = ${outline.sheet.id} and pack_key = any(${packKeysOf(outline, columnId)}::text[])`;
  const [{accepted, judged, credits}] = await sql<[{accepted: number; judged: number; credits: number}]>`
    select count(*) filter (where state = 'canonical')::int as accepted,
      count(*) filter (where state in ('canonical', 'discarded'))::int as judged,
      (select coalesce(sum(credits), 0) from fires where ${ours()}) as credits
    from findings where ${ours()}`;
  if (metric === 'accept-rate') return share(accepted, judged);
  return accepted === 0 ? null : credits / accepted;
}

/** With no row missing there is no share of them to read, and no suggestion left to find. */
export const isGoalMet = ({columns}: Outline, goal: Goal, value: number | null): boolean =>
  meets(goal, value) ||
  (goal.metric === 'candidates' && value === null && columns.some(({id}) => id === goal.columnId));

export async function storeReadings(
  {tx, sql}: Work,
  outline: Outline,
  occasion: string,
  takenAt: number,
): Promise<void> {
  const {id: sheetId, workspaceId, goals} = outline.workflow;
  for (const goal of goals) {
    const [key, value] = [measureKey(goal), await measure(sql, outline, goal, takenAt)];
    await tx.mutate.workflowReadings.upsert({
      id: `${occasion}:${key}`,
      workspaceId,
      sheetId,
      measure: key,
      value,
      takenAt,
    });
  }
}
