import {findRow} from '../../../zero-schema/core/verbs/rows.ts';
import {absent} from '../../../zero-schema/core/verbs/scope.ts';
import {type Draft, MOST_ENTRIES} from '../../../zero-schema/review/digests/digest.ts';
import {
  type Happening,
  happeningOf,
  isKeptByPerson,
  newestFirst,
} from '../../../zero-schema/review/organisation/happening.ts';
import type {RowOf} from '../../../zero-schema/schema.ts';
import {timestamp} from '../../core/database/sql.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {markOf} from '../../core/verbs/seen.ts';
import {getFilterContext} from '../../sheets/filters/scan-records.ts';
import {sortedRecords} from '../../sheets/filters/sorted-records.ts';
import {fullName} from '../organisation/read-organisation.ts';
import {listUpdates, updatesWhere} from '../updates/list-updates.ts';

export type DigestEntry = {recordId: string; organisation: string; entry: Happening};

export type Selection = {
  audience: string;
  viewName: string | null;
  sheetName: string;
  entries: DigestEntry[];
  unchecked: number;
  waiting: number;
};

async function getView(scope: ServerScope, sheetId: string, viewId: string): Promise<RowOf<'views'>> {
  const view = await findRow(scope, 'views', viewId);
  return view?.sheetId === sheetId && (view.shared || view.ownerId === scope.actor.userId)
    ? view
    : absent(scope, 'view');
}

/** What a person has kept for the draft's organisations, in the view's order, and each organisation's newest first. */
export async function selectEntries(
  scope: ServerScope,
  {sheetId, viewId, filter, keptSince, notes}: Draft,
): Promise<Selection> {
  const {sql} = scope;
  const context = await getFilterContext(scope, sheetId);
  const view = viewId ? await getView(scope, sheetId, viewId) : undefined;
  const audience = view?.id ?? markOf(filter);
  const isUntold = sql`not exists (
    select from digest_entries e join digests d on d.id = e.digest_id
    where e.record_id = t.record_id and e.finding_id = t.id and d.audience = ${audience})`;
  const kept = await sql<{id: string; recordId: string; isChecked: boolean}[]>`
    select t.id, t.record_id as "recordId", t.decided_by is not null and t.rule is null as "isChecked"
    ${updatesWhere(sql, context, {states: ['canonical', 'context']})}
      and ${keptSince === undefined ? isUntold : sql`t.decided_at >= ${timestamp(sql, keptSince)}`}
    order by t.first_seen_at desc, t.id`;
  const byRecord = Map.groupBy(kept, ({recordId}) => recordId);

  const withNews = {kind: 'records' as const, ids: [...byRecord.keys()]};
  const rows = {filter: [withNews, ...(view?.definition.filter ?? []), ...filter], sort: view?.definition.sort};
  const names = new Map<string, string>();
  for await (const page of sortedRecords(sql, context, rows))
    for (const record of page) names.set(record.id, fullName(context, record));
  const inView = [...names.keys()].flatMap(id => byRecord.get(id) ?? []);
  const ids = inView.filter(({isChecked}) => isChecked).map(({id}) => id);

  // Asked again, since a colleague may have withdrawn one meanwhile.
  const updates = await listUpdates(sql, context, {ids: ids.slice(0, MOST_ENTRIES), states: ['canonical', 'context']});
  const told = Map.groupBy(updates.filter(isKeptByPerson), ({recordId}) => recordId);
  const entries = [...names].flatMap(([recordId, organisation]) =>
    (told.get(recordId) ?? [])
      .map(update => happeningOf({...update, note: notes ? update.note : null}))
      .sort(newestFirst)
      .map(entry => ({recordId, organisation, entry})),
  );
  return {
    audience,
    viewName: view?.name ?? null,
    sheetName: context.sheet.name,
    entries,
    unchecked: inView.length - ids.length,
    waiting: Math.max(0, ids.length - MOST_ENTRIES),
  };
}
