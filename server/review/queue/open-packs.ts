import {packsToReview} from '../../../zero-schema/review/queue/reviewable.ts';
import type {FilterContext} from '../../../zero-schema/sheets/filters/evaluate.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import {type Bundle, bundleKeyOf} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Sql} from '../../core/database/sql.ts';
import {scanRecords} from '../../sheets/filters/scan-records.ts';
import {queueKey, remember} from './remembered.ts';

/** A sheet of more pages than this is not scanned again for every few decisions. */
const QUICK_PAGES = 3;

export type OpenPack = {recordId: string; packKey: string; hasPending: boolean; staleSites: string[]};

const remembered = new Map<string, OpenPack[]>();

/** The packs, on the rows that pass a filter, that have something to review. */
export async function openPacks(sql: Sql, context: FilterContext, filter: Filter, bundle: Bundle): Promise<OpenPack[]> {
  const key = queueKey(context, bundle, filter);
  const known = remembered.get(key);
  if (known) return known;

  const toReview = packsToReview(context, bundle);
  const open: OpenPack[] = [];
  let pages = 0;
  for await (const rows of scanRecords(sql, context, filter, [...new Set(bundle.packs.map(bundleKeyOf))])) {
    for (const row of rows) {
      for (const {packKey, pending, staleSites} of toReview(row)) {
        open.push({recordId: row.record.id, packKey, hasPending: pending > 0, staleSites});
      }
    }
    pages++;
  }
  if (pages > QUICK_PAGES) remember(remembered, key, open);
  return open;
}
