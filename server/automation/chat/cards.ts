import {stringify} from 'yaml';
import {GRID_SHOW} from '../../../zero-schema/automation/chat/grid-change.ts';
import type {ProposedCall} from '../../../zero-schema/automation/chat/slash.ts';
import type {CardShown} from '../../../zero-schema/automation/chat/tables.ts';
import {randomId} from '../../../zero-schema/core/ids.ts';
import type {JsonObject} from '../../../zero-schema/core/json.ts';
import type {Actor} from '../../../zero-schema/core/verbs/actor.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {admit, type Verb} from '../../../zero-schema/core/verbs/verb.ts';
import {type RowOf, zql} from '../../../zero-schema/schema.ts';
import {findVerb} from '../../../zero-schema/verbs.ts';
import type {Work} from '../../core/database/transaction.ts';
import {dispatch} from '../../core/verbs/dispatch.ts';
import {describedTitle} from './card-title.ts';
import {isForChat, needsClick} from './consent.ts';
import {forecast} from './forecast.ts';
import {describeEvent} from './outcome.ts';
import {checkGridChange} from './show-grid.ts';

type Card = RowOf<'chatCards'>;
type Turn = RowOf<'chatTurns'>;
type Ending = Pick<Card, 'state' | 'note'> & Partial<Pick<Card, 'batchId' | 'args' | 'shown'>>;
type CardCall = ProposedCall & {id: string};

const RESULT_LENGTH = 4000;

export function chatVerb(name: string): Verb {
  const verb = findVerb(name);
  if (verb && isForChat(verb)) return verb;
  throw new Refusal('not-found', verb ? 'That cannot be done from chat.' : `There is no verb called ${name}.`);
}

/** Runs `act` so that its refusal takes back only what it wrote, and becomes a value. A rehearsal keeps nothing. */
export async function orRefusal<Value>(
  {sql}: Work,
  act: () => Promise<Value>,
  {isRehearsal = false} = {},
): Promise<Value | Refusal> {
  await sql`savepoint chat`;
  const outcome = await act().catch(error => {
    if (error instanceof Refusal) return error;
    throw error;
  });
  if (isRehearsal || outcome instanceof Refusal) await sql`rollback to savepoint chat`;
  await sql`release savepoint chat`;
  return outcome;
}

export const shortened = (text: string): string =>
  text.length > RESULT_LENGTH ? `${text.slice(0, RESULT_LENGTH).toWellFormed()}… (cut)` : text;

/** Carries a card's verb out as its person. A fire becomes their active fire, and the card follows it. */
async function carryOut(work: Work, person: Actor, turn: Turn, call: CardCall): Promise<Ending & {shown: CardShown}> {
  const actor: Actor = {...person, via: 'chat', ...(turn.modelId && {model: turn.modelId})};
  const verb = chatVerb(call.verb);
  const latestBatch = () =>
    work.tx.run(
      zql.batches.where('sheetId', turn.sheetId).where('startedBy', turn.userId).orderBy('createdAt', 'desc').one(),
    );
  const before = await latestBatch();
  // The card's id, so that a rehearsal and the real thing give new rows the same ids.
  const eventId = call.id;
  const result = await dispatch(work, actor, {name: verb.name, args: call.args, eventId});
  if (verb.effect === 'read')
    return {state: 'done', note: shortened(stringify(result).trim()), shown: {title: describedTitle(verb)}};
  const batch = await latestBatch();
  const shown = await describeEvent(work, actor, verb, {eventId, openSheetId: turn.sheetId});
  return {state: 'done', note: '', shown, batchId: batch?.id === before?.id ? null : batch?.id};
}

/** A proposal is rehearsed first, so its card can say what it does and is never one that would be refused. */
async function deal(work: Work, actor: Actor, turn: Turn, call: CardCall): Promise<Ending> {
  if (call.verb === GRID_SHOW)
    return {state: 'done', note: '', args: await checkGridChange(work, actor, turn.sheetId, call.args)};
  const verb = chatVerb(call.verb);
  const given = admit(verb, actor, call.args) as JsonObject;
  const foreseen = await forecast(work, actor, {...call, args: given});
  const args = {...given, ...foreseen.args};
  const isRehearsal = needsClick(verb, turn.modelId !== null);
  const done = await orRefusal(work, () => carryOut(work, actor, turn, {...call, args}), {isRehearsal});
  if (done instanceof Refusal) throw done;
  const shown = {...done.shown, ...foreseen.shown};
  if (!isRehearsal) return {...done, args, shown};
  return {state: 'proposed', note: verb.destructive ? 'This cannot be undone.' : '', args, shown};
}

/** Makes a card for each call: carried out if it may be, and otherwise waiting for a click. */
export async function dealCards(work: Work, actor: Actor, turn: Turn, calls: readonly ProposedCall[]): Promise<void> {
  const earlier = await work.tx.run(zql.chatCards.where('turnId', turn.id));
  for (const [index, call] of calls.entries()) {
    const id = randomId();
    const dealt = await orRefusal(work, () => deal(work, actor, turn, {...call, id}));
    const ending: Ending = dealt instanceof Refusal ? {state: 'refused', note: dealt.message} : dealt;
    await work.tx.mutate.chatCards.insert({
      id,
      workspaceId: turn.workspaceId,
      turnId: turn.id,
      position: earlier.length + index,
      verb: call.verb.slice(0, 80).toWellFormed(),
      args: {},
      ...ending,
    });
  }
}

/** Does what a card showed. If its cells or its cost have changed since, a new card asks again. */
export async function confirmCard(work: Work, actor: Actor, turn: Turn, card: Card): Promise<Ending> {
  const ending = await orRefusal(work, async () => {
    const done = await carryOut(work, actor, turn, card);
    if (done.shown.mark !== card.shown?.mark)
      throw new Refusal('conflict', 'The sheet has changed since this was proposed, so nothing was done.');
    return {...done, shown: card.shown};
  });
  if (!(ending instanceof Refusal)) return ending;
  if (ending.code !== 'conflict') throw ending;
  const {seen: _seen, ...args} = card.args;
  await dealCards(work, actor, turn, [{verb: card.verb, args}]);
  return {state: 'refused', note: ending.message};
}
