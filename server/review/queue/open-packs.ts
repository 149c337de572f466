import {packsToReview} from '../../../zero-schema/review/queue/reviewable.ts';
import type {FilterContext} from '../../../zero-schema/sheets/filters/evaluate.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import {type Bundle, bundleKeyOf} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Sql} from '../../core/database/sql.ts';
import {scanAmong} from '../../sheets/filters/scan-among.ts';
import {queueKey, remember} from './remembered.ts';

/** With suggestions in more pages of records than this, they are not read again for every few decisions. */
const QUICK_PAGES = 6;
/** Those further down the sheet come up as these are decided. */
const MOST_OPEN = 100_000;

export type OpenPack = {recordId: string; packKey: string; hasPending: boolean; staleSites: string[]};

const remembered = new Map<string, OpenPack[]>();

/** The first packs, on the rows that pass a filter, that have something to review. */
export async function openPacks(sql: Sql, context: FilterContext, filter: Filter, bundle: Bundle): Promise<OpenPack[]> {
  const key = queueKey(context, bundle, filter);
  const known = remembered.get(key);
  if (known) return known;

  const toReview = packsToReview(context, bundle);
  const open: OpenPack[] = [];
  let pages = 0;
  // An accepted value waits again once its website has changed.
  const found = sql`
    select record_id from findings where sheet_id = ${context.sheet.id}
      and pack_key = any(${bundle.packs.map(({key}) => key)}::text[]) and state in ('pending', 'canonical')`;
  for await (const rows of scanAmong(sql, context, found, filter, [...new Set(bundle.packs.map(bundleKeyOf))])) {
    for (const row of rows) {
      for (const {packKey, pending, staleSites} of toReview(row)) {
        open.push({recordId: row.record.id, packKey, hasPending: pending > 0, staleSites});
      }
    }
    pages++;
    if (open.length >= MOST_OPEN) break;
  }
  if (pages > QUICK_PAGES) remember(remembered, key, open);
  return open;
}
