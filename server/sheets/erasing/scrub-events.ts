import type {JsonObject} from '../../../zero-schema/core/json.ts';
import type {Sheet} from '../../../zero-schema/schema.ts';
import type {Sql} from '../../core/database/sql.ts';
import {type Gone, purge} from './purge.ts';
import {rowsOf, type Tables} from './tables.ts';
import type {Traces} from './traces.ts';

type Event = {id: string; args: JsonObject | null; result: JsonObject | null; summary: string; hasChanges: boolean};

const PAGE_ROWS = 100;

/** Chat's events have no sheet, and name it in their arguments. */
export const eventsOf = (sql: Sql, {id, workspaceId}: Pick<Sheet, 'id' | 'workspaceId'>) =>
  sql`(sheet_id = ${id} or (sheet_id is null and workspace_id = ${workspaceId} and args->>'sheetId' = ${id}))`;

/**
 * An event that was only about erased records goes. One that also did something else can still be undone, and loses
 * its arguments. `touched` are the events that had changed those records.
 */
export async function scrubEvents(
  sql: Sql,
  tables: Tables,
  sheet: Sheet,
  {traces, touched, gone}: {traces: Traces; touched: ReadonlySet<string>; gone: Gone},
): Promise<void> {
  const dropped: string[] = [];
  const blanked: {id: string; summary: string}[] = [];
  const events = sql<Event[]>`
    select id, args, result, summary, exists (select from changes where event_id = events.id) as "hasChanges"
    from events where ${eventsOf(sql, sheet)}`;
  for await (const page of events.cursor(PAGE_ROWS)) {
    for (const {id, args, result, summary, hasChanges} of page) {
      const isAboutIt = traces.points(args, false);
      if (!hasChanges && (isAboutIt || touched.has(id))) dropped.push(id);
      else if (isAboutIt) blanked.push({id, summary: 'changed a record that has since been erased'});
      else if (touched.has(id) || traces.isIn({args, result, summary}))
        blanked.push({id, summary: String(traces.without(summary))});
    }
  }
  await purge(
    sql,
    rowsOf(sql, tables, 'events', () => sql`id = any(${dropped}::text[])`),
    {...gone, ids: new Set()},
  );
  await sql`
    update events set args = '{}', result = null, summary = blanked.summary
    from unnest(${blanked.map(({id}) => id)}::text[], ${blanked.map(({summary}) => summary)}::text[]) as blanked (id, summary)
    where events.id = blanked.id`;
}

/** Drops the changes to some rows, and gives their events. An undo must not merge a record into one that is gone. */
export async function dropChanges(sql: Sql, sheetId: string, ids: string[]): Promise<string[]> {
  const changes = await sql<{eventId: string}[]>`
    with gone as (select unnest(${ids}::text[]))
    delete from changes where event_id in (select id from events where sheet_id = ${sheetId})
      and (record_id in (table gone) or row_id in (table gone)
        or coalesce(before->>'mergedInto', after->>'mergedInto') in (table gone))
    returning event_id as "eventId"`;
  return changes.map(({eventId}) => eventId);
}
