import * as v from 'valibot';
import {Id, Text} from '../../core/verbs/args.ts';
import {Refusal} from '../../core/verbs/refusal.ts';
import {getRow, journalCreation, patchRow} from '../../core/verbs/rows.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import {FilterSchema} from '../filters/filter.ts';
import {openRecord, openSheet, recordName} from '../records/lookups.ts';
import {getAssignee} from './assignee.ts';

export const assignRecord = defineVerb({
  name: 'record.assign',
  description: 'Assigns one record to an editor or owner, or with null to nobody.',
  role: 'editor',
  effect: 'edit',
  args: v.object({recordId: Id, userId: v.nullable(Id)}),
  async run(scope, {recordId, userId}) {
    const {record, sheet} = await openRecord(scope, recordId);
    const name = userId === null ? 'nobody' : (await getAssignee(scope, userId)).name;
    if (record.assigneeId !== userId) await patchRow(scope, 'records', record, {assigneeId: userId});
    scope.journal.summary = `assigned ${recordName(sheet, record)} to ${name}`;
  },
});

export const assignRecords = defineVerb({
  name: 'sheet.assign',
  description: 'Splits the records that pass a filter evenly between some people. With no people, it unassigns them.',
  role: 'editor',
  effect: 'edit',
  args: v.object({sheetId: Id, filter: FilterSchema, userIds: v.pipe(v.array(Id), v.maxLength(100))}),
  returns: returns<{records: number}>(),
});

export const addComment = defineVerb({
  name: 'comment.add',
  description: 'Adds a comment to a record.',
  role: 'editor',
  effect: 'edit',
  args: v.object({
    recordId: Id,
    text: v.pipe(
      Text,
      v.trim(),
      v.minLength(1, 'cannot be empty'),
      v.maxLength(4000, 'is longer than 4,000 characters'),
    ),
  }),
  async run(scope, {recordId, text}) {
    const {record, sheet} = await openRecord(scope, recordId);
    const {workspaceId, userId: authorId} = scope.actor;
    const id = scope.newId();
    const comment = {id, workspaceId, sheetId: sheet.id, recordId, authorId, text};
    await scope.tx.mutate.comments.insert({...comment, createdAt: scope.now, archivedAt: null});
    journalCreation(scope, 'comments', id);
    scope.journal.summary = `commented on ${recordName(sheet, record)}`;
    return {commentId: id};
  },
});

export const deleteComment = defineVerb({
  name: 'comment.delete',
  description: "Deletes one of the caller's comments. An owner can delete anyone's.",
  role: 'editor',
  effect: 'edit',
  args: v.object({commentId: Id}),
  async run(scope, {commentId}) {
    await scope.lock('comments', [commentId]);
    const comment = await getRow(scope, 'comments', commentId, 'comment');
    await openSheet(scope, comment.sheetId);
    if (comment.authorId !== scope.actor.userId && scope.actor.role !== 'owner') {
      throw new Refusal('forbidden', 'Only its author or an owner can delete a comment.');
    }
    if (comment.archivedAt === null) await patchRow(scope, 'comments', comment, {archivedAt: scope.now});
    scope.journal.summary = 'deleted a comment';
  },
});
