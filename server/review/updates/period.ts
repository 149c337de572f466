import type {FilterContext} from '../../../zero-schema/sheets/filters/evaluate.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import type {Sql} from '../../core/database/sql.ts';
import type {Work} from '../../core/database/transaction.ts';
import {scanRecords} from '../../sheets/filters/scan-records.ts';
import {inMs} from './list-updates.ts';

declare module '../../core/feature.ts' {
  interface Feature {
    /** When a sheet's last digest was made. What's new counts from then. */
    lastDigestAt?(sql: Sql, sheetId: string): Promise<number | null>;
  }
}

/** What counts as new unless somebody chooses: since the last digest, or else what the last check found. */
export async function usualPeriod(
  {sql, services}: Work,
  sheetId: string,
): Promise<{since: number; lastDigestAt: number | null}> {
  const lastDigestAt = (await services.features.find(each => each.lastDigestAt)?.lastDigestAt?.(sql, sheetId)) ?? null;
  const [last] = await sql<{at: number | null}[]>`
    select ${inMs(sql, sql`max(created_at)`)} as at from checks where sheet_id = ${sheetId}`;
  return {since: lastDigestAt ?? last?.at ?? 0, lastDigestAt};
}

/** Undefined when there is no filter. */
export async function idsPassing(sql: Sql, context: FilterContext, filter: Filter): Promise<string[] | undefined> {
  if (filter.length === 0) return undefined;
  const ids: string[] = [];
  for await (const page of scanRecords(sql, context, filter, [], undefined, []))
    ids.push(...page.map(({record}) => record.id));
  return ids;
}
