import {expect, test} from 'vitest';
import {undo} from '../../../zero-schema/core/history/verbs.ts';
import {ASSIGN_CHUNK} from '../../../zero-schema/sheets/team/assignee.ts';
import {addComment, assignRecord, assignRecords, deleteComment} from '../../../zero-schema/sheets/team/verbs.ts';
import {startApp, until} from '../../testing/app.ts';

const app = await startApp();
const {sql} = app;

async function teamWith(records: number) {
  const team = await app.team();
  const sheet = await team.importRows([['Name'], ...Array.from({length: records}, (_, n) => [`Fund ${n}`])]);
  async function assignees() {
    const rows = await sql`select assignee_id from records where sheet_id = ${sheet.sheetId} order by position`;
    return rows.map(row => row.assignee_id);
  }
  return {...team, ...sheet, assignees};
}

test('a split shares out the rows that pass the filter, tells the others, and can be undone', async () => {
  const {owner, editor, sheetId, recordIds, assignees, workspaceId} = await teamWith(6);
  const [first, second] = [owner.userId, editor.userId];
  await owner.call(assignRecord, {recordId: recordIds[0] ?? '', userId: second});
  await owner.call(assignRecords, {sheetId, filter: [{kind: 'assignee', userId: null}], userIds: [first, second]});
  expect(await assignees()).toEqual([second, first, first, first, second, second]);
  expect(
    await sql`select user_id, text from notices where workspace_id = ${workspaceId} and text like '%been assigned%'`,
  ).toEqual([{user_id: second, text: 'You have been assigned 2 records in List.'}]);
  await owner.call(undo, {sheetId});
  expect(await assignees()).toEqual([second, null, null, null, null, null]);
  await owner.call(assignRecords, {sheetId, filter: [], userIds: []});
  expect(new Set(await assignees())).toEqual(new Set([null]));
});

test('a large split goes in chunks, and is still one step to undo', async () => {
  const {owner, editor, sheetId, assignees} = await teamWith(2 * ASSIGN_CHUNK + 1);
  await owner.call(assignRecords, {sheetId, filter: [], userIds: [owner.userId, editor.userId]});
  await until(async () => !(await assignees()).includes(null));
  expect((await assignees()).filter(id => id === editor.userId)).toHaveLength(ASSIGN_CHUNK);
  await owner.call(undo, {sheetId});
  await until(async () => (await assignees()).every(id => id === null));
});

test('neither a viewer nor a stranger can be assigned', async () => {
  const {owner, viewer, sheetId} = await teamWith(1);
  const assign = (userId: string) => owner.call(assignRecords, {sheetId, filter: [], userIds: [userId]});
  await expect(assign(viewer.userId)).rejects.toThrow('is a viewer');
  await expect(assign((await app.team()).editor.userId)).rejects.toMatchObject({code: 'not-found'});
});

test('a comment is deleted by its author or an owner, and undo brings it back', async () => {
  const {owner, editor, sheetId, idOf} = await teamWith(1);
  const recordId = idOf('Fund');
  const texts = async () =>
    (await sql`select text from comments where record_id = ${recordId} and archived_at is null order by text`).map(
      row => row.text,
    );
  await expect(editor.call(addComment, {recordId, text: ' \n'})).rejects.toThrow('cannot be empty');
  const byOwner = await owner.call(addComment, {recordId, text: 'Ask <b>them</b>'});
  const byEditor = await editor.call(addComment, {recordId, text: ' Done '});
  await expect(editor.call(deleteComment, byOwner)).rejects.toMatchObject({code: 'forbidden'});
  await owner.call(deleteComment, byEditor);
  expect(await texts()).toEqual(['Ask <b>them</b>']);
  await owner.call(undo, {sheetId});
  expect(await texts()).toEqual(['Ask <b>them</b>', 'Done']);
});

test('assigning one row, and a name in a comment, tell that person once and nobody else', async () => {
  const {owner, editor, viewer, sheetId, recordIds, workspaceId} = await teamWith(1);
  const [recordId = ''] = recordIds;
  const names = [
    [owner, 'Head Office'],
    [editor, 'Grants Desk'],
    [viewer, 'Board'],
  ] as const;
  for (const [{userId}, name] of names) await sql`update members set name = ${name} where id = ${userId}`;
  for (const userId of [owner.userId, editor.userId, editor.userId, null])
    await owner.call(assignRecord, {recordId, userId});
  await owner.call(addComment, {recordId, text: '@board and @Board,\nsays @Head Office. Write to x@grants.example'});
  const link = `/sheets/${sheetId}?record=${recordId}`;
  expect(
    await sql`select user_id, text, link from notices where workspace_id = ${workspaceId} and link = ${link} order by created_at`,
  ).toEqual([
    {user_id: editor.userId, link, text: 'Head Office assigned you Fund 0 in List.'},
    {
      user_id: viewer.userId,
      link,
      text: 'Head Office mentioned you on Fund 0 in List: “@board and @Board, says @Head Office. Write to x@grants.example”',
    },
  ]);
});
