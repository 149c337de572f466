import {randomId} from '../../../zero-schema/core/ids.ts';
import type {Actor} from '../../../zero-schema/core/verbs/actor.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {createScope} from '../../../zero-schema/core/verbs/scope.ts';
import {type ArgsOf, admit, type ResultOf, type Verb} from '../../../zero-schema/core/verbs/verb.ts';
import {findVerb} from '../../../zero-schema/verbs.ts';
import {postgresCode} from '../database/sql.ts';
import {inTransaction, lockRows, type Work} from '../database/transaction.ts';
import type {Services} from '../services.ts';
import {earlierResult, storeEvent} from './events.ts';
import type {ServerScope} from './handler.ts';
import {deriveFromWrites} from './handler.ts';

export type Call = {
  name: string;
  args: unknown;
  /** Repeating a call with the same id gives the first call's result and changes nothing. */
  eventId?: string;
};

/** Takes only the transaction from `Work`, which may be the scope of a verb that is calling another. */
export function scopeFor({tx, sql, services}: Work, actor: Actor, eventId: string = randomId()): ServerScope {
  const lock: ServerScope['lock'] = (table, ids) => lockRows(sql, table, actor.workspaceId, ids);
  return {...createScope({tx, actor, eventId, now: Date.now(), lock}), tx, sql, services};
}

/** The one way in: checks a call, runs it inside `work`, and stores its event. */
export async function dispatch(work: Work, actor: Actor, call: Call): Promise<unknown> {
  const verb = findVerb(call.name);
  if (!verb) throw new Refusal('not-found', `There is no verb called ${call.name}.`);
  const args = admit(verb, actor, call.args);
  const scope = scopeFor(work, actor, call.eventId);
  const earlier = call.eventId && verb.effect !== 'read' ? await earlierResult(scope, verb, args) : undefined;
  if (earlier) return earlier.result;

  const {features} = work.services;
  for (const feature of features) await feature.guard?.(scope, verb, args);
  const handler = features.flatMap(feature => feature.handlers ?? []).find(each => each.verb === verb) ?? verb;
  if (!handler.run) throw new Error(`${verb.name} has no implementation.`);
  try {
    const result = (await handler.run(scope, args as never)) ?? null;
    if (verb.effect === 'read') return result;
    await deriveFromWrites(scope);
    await storeEvent(scope, verb, args, result);
    return result;
  } catch (error) {
    // Our own triggers raise this code, with a message that is fit to show.
    throw error instanceof Error && postgresCode(error) === 'WN001' ? new Refusal('locked', error.message) : error;
  }
}

export const dispatchInTransaction = (services: Services, actor: Actor, call: Call): Promise<unknown> =>
  inTransaction(services, work => dispatch(work, actor, call));

/** Carries out a verb in a transaction of its own. */
export function callVerb<V extends Verb>(
  services: Services,
  actor: Actor,
  verb: V,
  args: ArgsOf<V>,
): Promise<ResultOf<V>> {
  return dispatchInTransaction(services, actor, {name: verb.name, args}) as Promise<ResultOf<V>>;
}
