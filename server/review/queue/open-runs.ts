import {runsToReview} from '../../../zero-schema/review/queue/reviewable.ts';
import type {FilterContext} from '../../../zero-schema/sheets/filters/evaluate.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import type {Bundle} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Sql} from '../../core/database/sql.ts';
import {scanRecords} from '../../sheets/filters/scan-records.ts';
import {queueKey, remember} from './remembered.ts';

/** A sheet of more pages than this is not scanned again for every few decisions. */
const QUICK_PAGES = 3;

const remembered = new Map<string, string[]>();

/** The current runs, on the rows that pass a filter, that have something to review. */
export async function openRuns(sql: Sql, context: FilterContext, filter: Filter, bundle: Bundle): Promise<string[]> {
  const key = queueKey(context, bundle, filter);
  const known = remembered.get(key);
  if (known) return known;

  const statesOf = runsToReview(context, bundle);
  const runIds: string[] = [];
  let pages = 0;
  for await (const rows of scanRecords(sql, context, filter, [bundle.key])) {
    runIds.push(...rows.flatMap(statesOf).flatMap(state => state.runId ?? []));
    pages++;
  }
  if (pages > QUICK_PAGES) remember(remembered, key, runIds);
  return runIds;
}
