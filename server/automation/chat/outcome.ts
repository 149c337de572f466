import {hash} from 'node:crypto';
import type {CardShown} from '../../../zero-schema/automation/chat/tables.ts';
import type {Actor} from '../../../zero-schema/core/verbs/actor.ts';
import type {Verb} from '../../../zero-schema/core/verbs/verb.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {priceOf} from '../../../zero-schema/enrich/fires/price.ts';
import type {Fire, SheetRecord} from '../../../zero-schema/schema.ts';
import {noChanges, noteChange} from '../../../zero-schema/sheets/records/cell-changes.ts';
import {getSheet, recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {loadRecords} from '../../../zero-schema/sheets/records/record-batch.ts';
import type {Work} from '../../core/database/transaction.ts';
import {cardTitle} from './card-title.ts';

const CHANGES_SHOWN = 10;

type Written = {recordId: string; columnId: string; column: string; before: string; after: string};

export const costWords = (credits: number): string =>
  credits === 0 ? 'Free' : `At most ${counted(credits, 'credit')}`;

/** The caps of what an event started, or else its fires' prices. A verb that spends in some other way cannot say. */
async function costOf({sql}: Work, verb: Verb, eventId: string, sheetId: string | null): Promise<string> {
  if (verb.effect !== 'run') return costWords(0);
  const isNew = () => sql`sheet_id = ${sheetId} and starts_with(id, ${`${eventId}.`})`;
  const caps = await sql<{cap: number}[]>`
    select cap from batches where ${isNew()} and record_id is null and cap is not null
    union all select budget from checks where id = (select result->>'checkId' from events where id = ${eventId})`;
  const fires = await sql<Pick<Fire, 'connector' | 'input'>[]>`select connector, input from fires where ${isNew()}`;
  const parts = caps.length > 0 ? caps.map(({cap}) => cap) : fires.map(fire => priceOf(fire.connector, fire.input));
  if (parts.length === 0) return 'Paid connectors and models may charge, within the monthly cap';
  return costWords(parts.reduce((sum, credits) => sum + credits, 0));
}

/** Says what an event that has just been stored did, for its card. */
export async function describeEvent(
  work: Work,
  actor: Actor,
  verb: Verb,
  {eventId, openSheetId}: {eventId: string; openSheetId: string},
): Promise<CardShown> {
  const {sql} = work;
  const reader = {...work, actor};
  const [{summary, sheetId, goesOn}] = await sql<[{summary: string; sheetId: string | null; goesOn: boolean}]>`
    select summary, sheet_id as "sheetId", exists (select from long_writes w where w.id = e.id) as "goesOn"
    from events e where id = ${eventId}`;
  const written = await sql<Written[]>`
    select record_id as "recordId", column_id as "columnId", name as column, before->>'text' as before, after->>'text' as after
    from changes c join columns on columns.id = c.column_id
    where event_id = ${eventId} and target = 'cell' and before->>'text' <> after->>'text' order by c.id`;
  const sheet = await getSheet(reader, sheetId ?? openSheetId);
  // Values that would be lost matter most, so they are shown first.
  const first = written.toSorted((a, b) => Number(!a.before) - Number(!b.before)).slice(0, CHANGES_SHOWN);
  const recordIds = first.map(({recordId}) => recordId);
  const records = await loadRecords(reader, recordIds);
  const changes = noChanges();
  for (const {recordId, columnId, ...change} of first) {
    const record = records.get(recordId) as SheetRecord;
    const asItWas = {...record, cells: {...record.cells, [columnId]: change.before}};
    noteChange(changes, {...change, name: recordName(sheet, asItWas)});
  }
  const cost = await costOf(work, verb, eventId, sheetId);
  const title = cardTitle(verb, actor.model ? summary.replace(`, as ${actor.model} proposed`, '') : summary);
  return {
    title: sheet.id === openSheetId ? title : `${title}, in the sheet ${sheet.name}`,
    cost,
    changes: {...changes, cells: written.length},
    goesOn,
    recordIds,
    mark: hash('sha1', JSON.stringify([written, cost]), 'base64url'),
  };
}
