import type {Change} from '../../../zero-schema/core/verbs/scope.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import type {Member, Sheet} from '../../../zero-schema/schema.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import {openSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {ASSIGN_CHUNK, evenShares, getAssignee} from '../../../zero-schema/sheets/team/assignee.ts';
import {assignRecords} from '../../../zero-schema/sheets/team/verbs.ts';
import type {Sql} from '../../core/database/sql.ts';
import {implement, type ServerScope} from '../../core/verbs/handler.ts';
import {getFilterContext, scanRecords} from '../filters/scan-records.ts';
import {startLongWrite} from '../history/long-write.ts';
import type {LongWrite, OfSheet} from '../history/long-write-kind.ts';
import {chunksOf} from '../history/long-write-rows.ts';
import {tellColleague} from './tell-colleague.ts';

type Move = {id: string; from: string | null; to: string | null};

/** A record that somebody has reassigned in the meantime is left as it is. */
async function applyMoves(sql: Sql, moves: readonly Move[]): Promise<Change[]> {
  const held = await sql<{id: string; assigneeId: string | null}[]>`
    select id, assignee_id as "assigneeId" from records where id = any(${moves.map(({id}) => id)}::text[])
    order by id for no key update`;
  const assignees = new Map(held.map(({id, assigneeId}) => [id, assigneeId]));
  const due = moves.filter(({id, from}) => assignees.get(id) === from);
  for (const [to, group] of Map.groupBy(due, move => move.to)) {
    await sql`update records set assignee_id = ${to} where id = any(${group.map(({id}) => id)}::text[])`;
  }
  return due.map(({id, from, to}) => ({
    target: 'records',
    rowId: id,
    recordId: id,
    columnId: null,
    before: {assigneeId: from},
    after: {assigneeId: to},
  }));
}

/** The moves are fixed when it is asked for, as each assignee is told their number at once. */
export const longAssignment: LongWrite<OfSheet, Move> = {
  name: 'assign',
  label: () => 'Assigning records',
  chunkSize: ASSIGN_CHUNK,
  async write({sql, journal}, moves) {
    const changes = await applyMoves(sql, moves);
    journal.changes.push(...changes);
    return moves.length - changes.length;
  },
};

async function tellAssignee(scope: ServerScope, sheet: Sheet, userId: string, count: number): Promise<void> {
  if (count === 0) return;
  const mine: Filter = [{kind: 'assignee', userId}];
  await tellColleague(scope, {
    kind: 'assignment',
    userId,
    text: `You have been assigned ${counted(count, 'record')} in ${sheet.name}.`,
    link: `/sheets/${sheet.id}?${new URLSearchParams({filter: JSON.stringify(mine)})}`,
  });
}

export const assignHandler = implement(assignRecords, async (scope, {sheetId, filter, userIds}) => {
  const {sql, journal} = scope;
  const sheet = await openSheet(scope, sheetId);
  const people: Member[] = [];
  for (const userId of new Set(userIds)) people.push(await getAssignee(scope, userId));
  const records: Omit<Move, 'to'>[] = [];
  for await (const page of scanRecords(sql, await getFilterContext(scope, sheetId), filter, [], undefined, [])) {
    records.push(...page.map(({record}) => ({id: record.id, from: record.assigneeId})));
  }

  const shares = evenShares(records, people.length || 1).map((share, index) => {
    const to = people[index]?.id ?? null;
    return {to, moved: share.filter(({from}) => from !== to)};
  });
  async function* steps(): AsyncGenerator<Move[]> {
    for (const {to, moved} of shares)
      for await (const some of chunksOf(moved, ASSIGN_CHUNK)) yield some.map(({id, from}) => ({id, from, to}));
  }
  await startLongWrite(scope, longAssignment, {sheetId}, {steps: steps()});
  for (const {to, moved} of shares) if (to) await tellAssignee(scope, sheet, to, moved.length);
  const names = new Intl.ListFormat('en-GB').format(people.map(({name}) => name));
  journal.summary = `assigned ${counted(records.length, 'record')} to ${names || 'nobody'}`;
  return {records: records.length};
});
