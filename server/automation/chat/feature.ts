import {readSlash} from '../../../zero-schema/automation/chat/slash.ts';
import {
  answerCard,
  deleteSkill,
  readChatSetup,
  saveSkill,
  sendChat,
  setReminders,
} from '../../../zero-schema/automation/chat/verbs.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {getRow} from '../../../zero-schema/core/verbs/rows.ts';
import {absent} from '../../../zero-schema/core/verbs/scope.ts';
import {getColumns} from '../../../zero-schema/sheets/records/lookups.ts';
import {getPacks} from '../../../zero-schema/sheets/targets/lookups.ts';
import type {Feature} from '../../core/feature.ts';
import {enqueue, PRIORITY} from '../../core/jobs/task.ts';
import {implement, type ServerScope} from '../../core/verbs/handler.ts';
import {confirmCard, dealCards, orRefusal} from './cards.ts';
import {getReminders, getSkills, readSkill} from './skills.ts';
import {takeTurn} from './take-turn.ts';

async function obeySlash(scope: ServerScope, turnId: string): Promise<void> {
  const turn = await getRow(scope, 'chatTurns', turnId, 'turn');
  const packs = await getPacks(scope);
  const columns = await getColumns(scope, turn.sheetId);
  const refusal = await orRefusal(scope, async () => {
    const call = readSlash(turn.said, {...turn.place, sheetId: turn.sheetId, packs, columns});
    return dealCards(scope, scope.actor, turn, [call]);
  });
  await scope.tx.mutate.chatTurns.update({
    id: turnId,
    status: refusal ? 'failed' : 'done',
    reply: refusal?.message ?? '',
  });
}

export const chat: Feature = {
  tasks: [takeTurn],
  handlers: [
    implement(sendChat, async (scope, args) => {
      const {turnId} = (await sendChat.run?.(scope, args)) ?? absent(scope, 'turn');
      if (args.text.startsWith('/')) await obeySlash(scope, turnId);
      else await enqueue(scope.sql, takeTurn, {turnId}, {priority: PRIORITY.click});
      return {turnId};
    }),
    implement(answerCard, async (scope, {cardId, confirm}) => {
      await scope.lock('chatCards', [cardId]);
      const card = await getRow(scope, 'chatCards', cardId, 'card');
      const turn = await getRow(scope, 'chatTurns', card.turnId, 'card');
      if (turn.userId !== scope.actor.userId) absent(scope, 'card');
      if (card.state !== 'proposed') throw new Refusal('conflict', 'This card has already been answered.');
      const ending = confirm
        ? await confirmCard(scope, scope.actor, turn, card)
        : ({state: 'declined', note: ''} as const);
      await scope.tx.mutate.chatCards.update({id: cardId, ...ending});
      scope.journal.summary = `${confirm ? 'confirmed' : 'declined'} a card in chat`;
    }),
    implement(readChatSetup, async ({sql, actor: {workspaceId}}) => ({
      skills: await getSkills(sql, workspaceId),
      reminders: await getReminders(sql, workspaceId),
    })),
    implement(saveSkill, async ({sql, actor, journal}, {markdown}) => {
      const {name} = readSkill(markdown, 'own');
      await sql`
        insert into chat_skills (workspace_id, name, markdown) values (${actor.workspaceId}, ${name}, ${markdown})
        on conflict (workspace_id, name) do update set markdown = excluded.markdown`;
      journal.summary = `saved the chat skill ${name}`;
      return {name};
    }),
    implement(deleteSkill, async (scope, {name}) => {
      const {count} =
        await scope.sql`delete from chat_skills where workspace_id = ${scope.actor.workspaceId} and name = ${name}`;
      if (count === 0) absent(scope, 'skill');
      scope.journal.summary = `deleted the chat skill ${name}`;
    }),
    implement(setReminders, async ({sql, actor, journal}, {text}) => {
      await sql`
        insert into chat_reminders (workspace_id, text) values (${actor.workspaceId}, ${text})
        on conflict (workspace_id) do update set text = excluded.text`;
      journal.summary = 'changed the chat reminders';
    }),
  ],
};
