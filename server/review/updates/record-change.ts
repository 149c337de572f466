import {hash} from 'node:crypto';
import type {ConversationResult} from '../../../connectors/http/converse.ts';
import {shorten} from '../../../connectors/providers/shared/text.ts';
import type {ConnectorId} from '../../../zero-schema/catalogue.ts';
import {FACT_CHANGES} from '../../../zero-schema/review/updates/packs.ts';
import type {FactChange} from '../../../zero-schema/review/updates/update.ts';
import type {SheetRecord} from '../../../zero-schema/schema.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {getColumn, getSheet, recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Work} from '../../core/database/transaction.ts';
import type {Found} from '../../enrich/items/store-items.ts';
import {withoutRequests} from '../../enrich/requests/send.ts';
import {storeFind, unstoredFire} from './store-find.ts';

type Origin = {
  connector: ConnectorId;
  /** The requests that showed it, for its receipt. */
  result?: ConversationResult;
};

/** Makes a finding of a change, unless the record has one with the same `identity`. It says whether it did. */
export async function recordChange(
  work: Work,
  record: SheetRecord,
  pack: Pack,
  {identity, connector, result, item}: Origin & {identity: unknown[]; item: Found},
): Promise<boolean> {
  const {sql, tx} = work;
  const key = ` ${hash('sha256', JSON.stringify(identity))}`;
  await sql`select from records where id = ${record.id} for no key update`;
  const known =
    await sql`select from findings where record_id = ${record.id} and pack_key = ${pack.key} and key = ${key}`;
  if (known.length > 0) return false;
  const sheet = await getSheet({tx, actor: record}, record.sheetId);
  const input = {name: recordName(sheet, record), website: null, want: pack.want, params: {}};
  const fire = unstoredFire(record, {packKey: pack.key, stepId: connector, connector, input});
  const found: Found = {confidence: 100, ...item, key};
  const interpretation = {outcome: 'found' as const, reason: item.title, items: [found]};
  const ended = {...(result ?? withoutRequests(interpretation)), interpretation};
  await storeFind(work, {fire, pack, step: undefined, sheet, record}, ended);
  return true;
}

export type NewFact = Origin & {
  record: SheetRecord;
  columnId: string;
  /** What the source says now. Null when it no longer gives a value. */
  value: string | null;
  /** The source in a few words, such as "its contact page" or a register's name. */
  source: string;
  /** The new value's evidence. */
  url?: string;
  quote?: string;
  snapshotId?: string;
};

/**
 * Puts a changed fact in What's new, beside what the cell says now. The cell stays until a person accepts. The same
 * change is recorded once, whatever was decided on it. It says whether this one is new.
 */
export async function recordFactChange(work: Work, fresh: NewFact): Promise<boolean> {
  const {record, columnId, value, source, url = '', quote, snapshotId, connector, result} = fresh;
  const before = cellText(record, columnId);
  if (before.trim() === (value ?? '').trim()) return false;
  const {name: column} = await getColumn({tx: work.tx, actor: record}, record.sheetId, columnId);
  const fact: FactChange = {columnId, column, before, after: value};
  const title = value === null ? `${column} is no longer given` : `${column} is now ${shorten(value, 160)}`;
  return recordChange(work, record, FACT_CHANGES, {
    identity: [columnId, before, value],
    connector,
    result,
    item: {
      url,
      title,
      value: value ?? undefined,
      quote,
      excerpt: quote,
      snapshotId,
      publisher: source,
      details: {fact},
    },
  });
}
