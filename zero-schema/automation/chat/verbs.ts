import * as v from 'valibot';
import {Id, Text} from '../../core/verbs/args.ts';
import {Refusal} from '../../core/verbs/refusal.ts';
import {getRow} from '../../core/verbs/rows.ts';
import {absent} from '../../core/verbs/scope.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import {getRecord, getSheet} from '../../sheets/records/lookups.ts';
import {PackKey} from '../../sheets/targets/pack.ts';
import {ChatLocationSchema} from './place.ts';

export const sendChat = defineVerb({
  name: 'chat.send',
  description: "Says something in the caller's chat on a sheet. A slash command needs no model.",
  role: 'editor',
  effect: 'run',
  args: v.object({
    sheetId: Id,
    text: v.pipe(
      Text,
      v.trim(),
      v.minLength(1, 'cannot be empty'),
      v.maxLength(8000, 'is longer than 8,000 characters'),
    ),
    place: v.optional(ChatLocationSchema, {}),
  }),
  async run(scope, {sheetId, text, place}) {
    const {tx, actor, now} = scope;
    await getSheet(scope, sheetId);
    if (place.recordId) await getRecord(scope, place.recordId);
    const turn = {
      id: scope.newId(),
      workspaceId: actor.workspaceId,
      sheetId,
      userId: actor.userId ?? '',
      said: text,
      place,
    };
    await tx.mutate.chatTurns.insert({
      ...turn,
      status: 'thinking',
      reply: '',
      skills: [],
      credits: 0,
      createdAt: now,
    });
    scope.journal.summary = 'said something in chat';
    return {turnId: turn.id};
  },
});

export const cancelChat = defineVerb({
  name: 'chat.cancel',
  description: "Stops waiting for the model's answer to one of the caller's messages. Nothing of it is used.",
  role: 'editor',
  effect: 'edit',
  args: v.object({turnId: Id}),
  async run(scope, {turnId}) {
    await scope.lock('chatTurns', [turnId]);
    const turn = await getRow(scope, 'chatTurns', turnId, 'message');
    if (turn.userId !== scope.actor.userId) absent(scope, 'message');
    if (turn.status !== 'thinking') throw new Refusal('conflict', 'The answer has already come.');
    await scope.tx.mutate.chatTurns.update({id: turnId, status: 'cancelled'});
    scope.journal.summary = 'cancelled an answer in chat';
  },
});

export const answerCard = defineVerb({
  name: 'chat.answer_card',
  description: 'Confirms or declines a verb that chat proposed to the caller.',
  role: 'editor',
  effect: 'run',
  args: v.object({cardId: Id, confirm: v.boolean()}),
});

export type Skill = {name: string; description: string; markdown: string; origin: 'built-in' | 'edited' | 'own'};

export const readChatSetup = defineVerb({
  name: 'chat.get_setup',
  description: "Gives the workspace's chat skills and reminders.",
  role: 'viewer',
  effect: 'read',
  args: v.object({}),
  returns: returns<{skills: Skill[]; reminders: string}>(),
});

export const saveSkill = defineVerb({
  name: 'chat.save_skill',
  description: 'Saves a skill: Markdown whose front matter has a name and a description of when it applies.',
  role: 'editor',
  effect: 'change',
  args: v.object({markdown: Text}),
  returns: returns<{name: string}>(),
});

export const deleteSkill = defineVerb({
  name: 'chat.delete_skill',
  description: "Deletes one of the workspace's skills. A built-in one goes back to the text it came with.",
  role: 'editor',
  effect: 'change',
  destructive: true,
  args: v.object({name: PackKey}),
});

export const setReminders = defineVerb({
  name: 'chat.set_reminders',
  description: 'Sets what chat is told about the workspace in every turn.',
  role: 'editor',
  effect: 'change',
  args: v.object({text: Text}),
});
