import {absent} from '../../../zero-schema/core/verbs/scope.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {getRecord, getSheet, openRecord, recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {mentionedIn} from '../../../zero-schema/sheets/team/mentions.ts';
import {addComment, assignRecord} from '../../../zero-schema/sheets/team/verbs.ts';
import {type Handler, implement, type ServerScope} from '../../core/verbs/handler.ts';
import {actorName, tellColleague} from './tell-colleague.ts';

const QUOTED_LENGTH = 160;

/** A record in words, and the address that opens its panel. */
async function about(scope: ServerScope, recordId: string): Promise<{where: string; link: string}> {
  const record = await getRecord(scope, recordId);
  const sheet = await getSheet(scope, record.sheetId);
  return {
    where: `${recordName(sheet, record)} in ${sheet.name}`,
    link: `/sheets/${sheet.id}?${new URLSearchParams({record: recordId})}`,
  };
}

export const recordNoticeHandlers: Handler[] = [
  implement(assignRecord, async (scope, args) => {
    const {recordId, userId} = args;
    const {record} = await openRecord(scope, recordId);
    await assignRecord.run?.(scope, args);
    if (userId === null || userId === record.assigneeId) return;
    const {where, link} = await about(scope, recordId);
    await tellColleague(scope, {
      kind: 'assignment',
      userId,
      link,
      text: `${await actorName(scope)} assigned you ${where}.`,
    });
  }),

  implement(addComment, async (scope, args) => {
    const added = (await addComment.run?.(scope, args)) ?? absent(scope, 'comment');
    const members = zql.members.where('workspaceId', scope.actor.workspaceId).where('removedAt', 'IS', null);
    const line = args.text.replace(/\s+/g, ' ');
    const quoted = line.length > QUOTED_LENGTH ? `${line.slice(0, QUOTED_LENGTH).toWellFormed()}…` : line;
    for (const {id} of mentionedIn(args.text, await scope.tx.run(members))) {
      const {where, link} = await about(scope, args.recordId);
      const text = `${await actorName(scope)} mentioned you on ${where}: “${quoted}”`;
      await tellColleague(scope, {kind: 'mention', userId: id, text, link});
    }
    return added;
  }),
];
