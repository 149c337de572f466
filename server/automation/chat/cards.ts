import type {ProposedCall} from '../../../zero-schema/automation/chat/slash.ts';
import {randomId} from '../../../zero-schema/core/ids.ts';
import type {JsonObject} from '../../../zero-schema/core/json.ts';
import type {Actor} from '../../../zero-schema/core/verbs/actor.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {admit, type ResultOf, type Verb} from '../../../zero-schema/core/verbs/verb.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {planWords} from '../../../zero-schema/enrich/batches/batch.ts';
import {planBatch, previewBest} from '../../../zero-schema/enrich/batches/verbs.ts';
import {type FirePreview, previewFire} from '../../../zero-schema/enrich/fires/verbs.ts';
import {type RowOf, zql} from '../../../zero-schema/schema.ts';
import {findVerb} from '../../../zero-schema/verbs.ts';
import type {Work} from '../../core/database/transaction.ts';
import {dispatch} from '../../core/verbs/dispatch.ts';
import {type Asking, isForChat, whyClickNeeded} from './consent.ts';

type Card = RowOf<'chatCards'>;
type Ending = Pick<Card, 'state' | 'note'> & Partial<Pick<Card, 'batchId' | 'args'>>;

const RESULT_LENGTH = 4000;

export function chatVerb(name: string): Verb {
  const verb = findVerb(name);
  if (verb && isForChat(verb)) return verb;
  throw new Refusal('not-found', verb ? `${name} cannot be used from chat.` : `There is no verb called ${name}.`);
}

/** Runs `act` so that its refusal takes back only what it wrote, and becomes a value. */
export async function orRefusal<Value>({sql}: Work, act: () => Promise<Value>): Promise<Value | Refusal> {
  await sql`savepoint chat`;
  try {
    return await act();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await sql`rollback to savepoint chat`;
    return error;
  }
}

export function resultText(result: unknown): string {
  const text = JSON.stringify(result);
  return text.length > RESULT_LENGTH ? `${text.slice(0, RESULT_LENGTH).toWellFormed()}… (cut)` : text;
}

/** Carries a card's verb out as its person. A fire becomes their active fire, and the card follows it. */
async function carryOut(
  work: Work,
  actor: Actor,
  turn: RowOf<'chatTurns'>,
  {verb, args}: ProposedCall,
): Promise<Ending> {
  const latestBatch = () =>
    work.tx.run(
      zql.batches.where('sheetId', turn.sheetId).where('startedBy', turn.userId).orderBy('createdAt', 'desc').one(),
    );
  const [before, eventId] = [await latestBatch(), randomId()];
  const result = await dispatch(work, {...actor, via: 'chat'}, {name: verb, args, eventId});
  const event = await work.tx.run(zql.events.where('id', eventId).one());
  const batch = await latestBatch();
  return {
    state: 'done',
    note: event ? `You ${event.summary}.` : resultText(result),
    batchId: batch?.id === before?.id ? null : batch?.id,
  };
}

/** What a verb would cost or touch, for those that can say. */
async function forecast(
  work: Work,
  actor: Actor,
  {verb, args}: ProposedCall,
): Promise<{words: string; args?: JsonObject}> {
  const ask = <V extends Verb>({name}: V) => dispatch(work, actor, {name, args}) as Promise<ResultOf<V>>;
  if (verb === 'fire.start') {
    const {problem, stepId, credits}: FirePreview = await ask(previewFire);
    if (problem) throw new Refusal('invalid', problem);
    // The step is fixed now, so that the click cannot reach a dearer one than the card showed.
    return {
      words: `Fires ${stepId}, for ${credits === 0 ? 'free' : `at most ${credits} credits`}.`,
      args: {...args, stepId},
    };
  }
  if (verb === 'batch.start') {
    const {locked, rows, mostCredits, seen} = await ask(planBatch);
    if (locked) throw new Refusal('locked', locked);
    return {words: `Fires on ${planWords(rows, Math.min(mostCredits, Number(args.cap)))}.`, args: {...args, seen}};
  }
  if (verb === 'item.accept_best') {
    const {count, seen} = await ask(previewBest);
    return {words: `Accepts ${counted(count, 'candidate')}.`, args: {...args, seen}};
  }
  return {words: ''};
}

/** Makes a card for each call: carried out if it may be, and otherwise waiting for a click. */
export async function dealCards(
  work: Work,
  actor: Actor,
  turn: RowOf<'chatTurns'>,
  calls: readonly ProposedCall[],
  asking: Asking,
): Promise<void> {
  const earlier = await work.tx.run(zql.chatCards.where('turnId', turn.id));
  for (const [index, call] of calls.entries()) {
    const dealt = await orRefusal(work, async (): Promise<Ending> => {
      const verb = chatVerb(call.verb);
      const args = admit(verb, actor, call.args) as JsonObject;
      const why = verb.effect === 'read' ? null : whyClickNeeded(verb, asking);
      if (!why) return {...(await carryOut(work, actor, turn, {...call, args})), args};
      const {words, ...fixed} = await forecast(work, actor, {...call, args});
      return {state: 'proposed', note: `${words} ${why}`.trim(), args, ...fixed};
    });
    const ending: Ending = dealt instanceof Refusal ? {state: 'refused', note: dealt.message} : dealt;
    const card = {
      id: randomId(),
      workspaceId: turn.workspaceId,
      turnId: turn.id,
      position: earlier.length + index,
      verb: call.verb.slice(0, 80).toWellFormed(),
    };
    await work.tx.mutate.chatCards.insert({...card, args: {}, ...ending});
  }
}

/** Does what a card showed. If the sheet has outgrown its forecast, a new card asks again with the new figures. */
export async function confirmCard(work: Work, actor: Actor, turn: RowOf<'chatTurns'>, card: Card): Promise<Ending> {
  const ending = await orRefusal(work, () => carryOut(work, actor, turn, card));
  if (!(ending instanceof Refusal)) return ending;
  const {seen, ...args} = card.args;
  if (seen === undefined || ending.code !== 'conflict') throw ending;
  await dealCards(work, actor, turn, [{verb: card.verb, args}], {
    said: '',
    typed: false,
    invoked: false,
    readData: false,
  });
  return {state: 'refused', note: ending.message};
}
