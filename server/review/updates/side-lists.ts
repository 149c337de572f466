import {CLOSING_DAYS, type Closing, type Unchecked} from '../../../zero-schema/review/updates/board.ts';
import type {Problem} from '../../../zero-schema/review/updates/update.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {dateOf} from '../../../zero-schema/sheets/records/cell-values.ts';
import {getColumn, recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {notationOf} from '../../../zero-schema/sheets/records/notation.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {scanAmong} from '../../sheets/filters/scan-among.ts';
import {getFilterContext, scanRecords} from '../../sheets/filters/scan-records.ts';
import {listUpdates} from './list-updates.ts';

type Rows = {sheetId: string; filter: Filter};

const MOST_LISTED = 500;
const DAY_MS = 86_400_000;

export async function uncheckedRecords(scope: ServerScope, {sheetId, filter}: Rows): Promise<Unchecked[]> {
  const context = await getFilterContext(scope, sheetId);
  const {sql} = scope;
  const failed = sql`select record_id from record_checks where sheet_id = ${sheetId} and problems <> '[]'`;
  const listed: Unchecked[] = [];
  for await (const page of scanAmong(sql, context, failed, filter)) {
    const checks = await sql<{id: string; problems: Problem[]}[]>`
      select record_id as id, problems from record_checks where record_id = any(${page.map(({record}) => record.id)}::text[])`;
    const problemsOf = new Map(checks.map(({id, problems}) => [id, problems]));
    for (const {record} of page) {
      listed.push({
        recordId: record.id,
        name: recordName(context.sheet, record),
        problems: problemsOf.get(record.id) ?? [],
      });
    }
    if (listed.length >= MOST_LISTED) break;
  }
  return listed.slice(0, MOST_LISTED);
}

export async function closingSoon(
  scope: ServerScope,
  {sheetId, filter, columnId}: Rows & {columnId?: string},
): Promise<Closing[]> {
  const context = await getFilterContext(scope, sheetId);
  const column = columnId === undefined ? undefined : await getColumn(scope, sheetId, columnId);
  // A date has no time zone, so it stays until its day has ended everywhere.
  const isSoon = (time: number | null): time is number =>
    time !== null && time > scope.now - 1.5 * DAY_MS && time < scope.now + CLOSING_DAYS * DAY_MS;
  const calls = await listUpdates(scope.sql, context, {
    labels: ['open-call'],
    states: ['pending', 'canonical', 'context'],
  });
  const callsOf = Map.groupBy(calls, ({recordId}) => recordId);
  const read = [context.sheet.nameColumnId, context.sheet.websiteColumnId, columnId].flatMap(id => id ?? []);
  const closing: Closing[] = [];
  const pages = column
    ? scanRecords(scope.sql, context, filter, [], undefined, read)
    : scanAmong(scope.sql, context, scope.sql`select unnest(${[...callsOf.keys()]}::text[])`, filter);
  for await (const page of pages) {
    for (const {record} of page) {
      const add = (closesAt: number | null, what: string, url: string | null): unknown =>
        isSoon(closesAt) &&
        closing.push({recordId: record.id, name: recordName(context.sheet, record), closesAt, what, url});
      if (column) {
        add(
          dateOf(cellText(record, column.id), notationOf(column)),
          column.name,
          record.sources[column.id]?.evidence?.url ?? null,
        );
      }
      for (const {closesAt, title, url} of callsOf.get(record.id) ?? []) add(closesAt, title, url);
    }
  }
  return closing.sort((a, b) => a.closesAt - b.closesAt).slice(0, MOST_LISTED);
}
