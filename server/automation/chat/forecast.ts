import type {ProposedCall} from '../../../zero-schema/automation/chat/slash.ts';
import type {CardShown} from '../../../zero-schema/automation/chat/tables.ts';
import type {JsonObject} from '../../../zero-schema/core/json.ts';
import type {Actor} from '../../../zero-schema/core/verbs/actor.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {ResultOf, Verb} from '../../../zero-schema/core/verbs/verb.ts';
import {planBatch, previewBest, readBatch} from '../../../zero-schema/enrich/batches/verbs.ts';
import {previewFire} from '../../../zero-schema/enrich/fires/verbs.ts';
import {previewCleaning} from '../../../zero-schema/sheets/cleaning/verbs.ts';
import type {Work} from '../../core/database/transaction.ts';
import {dispatch} from '../../core/verbs/dispatch.ts';
import {costWords} from './outcome.ts';

/** `args` are fixed, so that the click cannot do more than the card showed. */
export type Forecast = {args?: JsonObject; shown?: Partial<CardShown>};

/** What a verb's own preview knows beyond a rehearsal, which sees only the first transaction. */
export async function forecast(work: Work, actor: Actor, {verb, args}: ProposedCall): Promise<Forecast> {
  const ask = <V extends Verb>({name}: V) => dispatch(work, actor, {name, args}) as Promise<ResultOf<V>>;
  switch (verb) {
    case 'fire.start': {
      const {problem, stepId, credits} = await ask(previewFire);
      if (problem) throw new Refusal('invalid', problem);
      return {args: {stepId}, shown: {cost: costWords(credits)}};
    }
    case 'batch.start': {
      const {mostCredits, seen} = await ask(planBatch);
      return {args: {seen}, shown: {cost: costWords(Math.min(mostCredits, Number(args.cap)))}};
    }
    case 'batch.resume':
    case 'batch.retry': {
      const {cap, spent} = await ask(readBatch);
      return {shown: {cost: costWords(Math.max(0, Number(args.cap ?? cap) - spent))}};
    }
    case 'item.accept_best': {
      const {count, seen} = await ask(previewBest);
      if (count === 0)
        throw new Refusal('conflict', `No suggestion in these rows has a confidence of ${args.least} or more.`);
      return {args: {seen}};
    }
    case 'clean.apply':
      return {args: {seen: (await ask(previewCleaning)).seen}};
    default:
      return {};
  }
}
