import {hasStatus} from '../../zero-schema/filters/status.ts';
import {UNTRIED} from '../../zero-schema/fires/pulse-state.ts';
import {isFilled, isMissing} from '../../zero-schema/sheets/cell.ts';
import {DAY, type Measure, measureKey} from '../../zero-schema/workflow/workflow.ts';
import type {Sql} from '../database/sql.ts';
import type {Work} from '../database/transaction.ts';
import {type Look, packsFilling} from './look.ts';

const FRESH_FOR = 90 * DAY;

const share = (part: number, whole: number): number | null => (whole === 0 ? null : (100 * part) / whole);

/** Null when there is nothing to measure, which is not the same as zero. */
export async function measure(sql: Sql, look: Look, {metric, columnId}: Measure, now: number): Promise<number | null> {
  const {rows, columns, sheet} = look;
  if (!columns.some(({id}) => id === columnId)) return null;
  const packs = packsFilling(look, columnId);
  const filled = rows.map(({record}) => record).filter(record => isFilled(record, columnId));
  if (metric === 'coverage') return share(filled.length, rows.length);
  if (metric === 'candidates') {
    const missing = rows.filter(({record}) => isMissing(record, columnId));
    const holding = missing.filter(({record, states}) =>
      packs.some(pack => hasStatus('review', pack, record, columnId, states[pack.key] ?? UNTRIED)),
    );
    return share(holding.length, missing.length);
  }
  if (metric === 'freshness') {
    const rechecks = await sql<{id: string; at: Date; sound: boolean}[]>`
      select record_id as id, checked_at as at, is_sound as sound from workflow_rechecks where column_id = ${columnId}`;
    const byRecord = new Map(rechecks.map(each => [each.id, each]));
    // An imported value that was never rechecked has no known age.
    const known = filled.flatMap(({id, sources}) => {
      const [setAt, recheck] = [sources[columnId]?.at, byRecord.get(id)];
      if (recheck && +recheck.at >= (setAt ?? 0)) return recheck.sound && now - +recheck.at < FRESH_FOR;
      return setAt === undefined ? [] : now - setAt < FRESH_FOR;
    });
    return share(known.filter(Boolean).length, known.length);
  }
  const ours = () => sql`sheet_id = ${sheet.id} and pack_key = any(${packs.map(({key}) => key)}::text[])`;
  const [{accepted, judged, credits}] = await sql<[{accepted: number; judged: number; credits: number}]>`
    select count(*) filter (where state = 'canonical')::int as accepted,
      count(*) filter (where state in ('canonical', 'discarded'))::int as judged,
      (select coalesce(sum(credits), 0) from fires where ${ours()}) as credits
    from triage where ${ours()}`;
  if (metric === 'accept-rate') return share(accepted, judged);
  return accepted === 0 ? null : credits / accepted;
}

export async function storeReadings({tx, sql}: Work, look: Look, occasion: string, takenAt: number): Promise<void> {
  const {id: sheetId, workspaceId, goals} = look.workflow;
  for (const goal of goals) {
    const [key, value] = [measureKey(goal), await measure(sql, look, goal, takenAt)];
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
