import type {Zero} from '@rocicorp/zero';
import {useZero} from '@rocicorp/zero/react';
import {useMemo} from 'react';
import {randomId} from '../../../zero-schema/core/ids.ts';
import type {Json} from '../../../zero-schema/core/json.ts';
import type {ArgsOf, ResultOf, Verb} from '../../../zero-schema/core/verbs/verb.ts';
import {mutationFor, travelsByZero} from '../../../zero-schema/mutators.ts';
import {messageOf} from '../widgets/format.ts';
import {Store} from '../widgets/store.ts';
import {complain} from '../widgets/toasts.tsx';
import {ApiError, askServer} from './api.ts';

/** How many writes the server has not yet confirmed. */
export const unsaved = new Store(0);

/** Resolves once the server has answered every write, or after a moment if it is slow to. */
export async function allSaved(): Promise<void> {
  const patience = AbortSignal.timeout(3000);
  const spent = new Promise(resolve => patience.addEventListener('abort', resolve));
  while (unsaved.get() > 0 && !patience.aborted) await Promise.race([unsaved.next(), spent]);
}

const UNCONFIRMED = 'The connection was lost before a change was confirmed. Check it once you are back online.';

async function send<V extends Verb>(zero: Zero, verb: V, args: ArgsOf<V>): Promise<ResultOf<V>> {
  if (!travelsByZero(verb)) return askServer(verb, args);
  const {name} = zero.connection.state.current;
  if (name === 'needs-auth') throw new ApiError('signed-out', 'You are signed out, so this was not saved.');
  if (name === 'disconnected' || name === 'error')
    throw new ApiError('offline', 'You are offline, so this was not saved.');

  unsaved.set(unsaved.get() + 1);
  const {client, server} = zero.mutate(mutationFor(verb, {args: args as Json, eventId: randomId(), at: Date.now()}));
  const predicted = await client;
  const outcome = predicted.type === 'error' ? predicted : await server;
  unsaved.set(unsaved.get() - 1);
  if (outcome.type === 'success') return (outcome.data ?? null) as ResultOf<V>;
  const {error} = outcome;
  if (error.type === 'zero') throw new ApiError('unconfirmed', UNCONFIRMED);
  throw new ApiError((error.details as {code?: string} | undefined)?.code ?? 'refused', error.message);
}

export type Verbs = {
  /** Resolves with the server's result, and rejects with its refusal. The screen shows the prediction at once. */
  call<V extends Verb>(verb: V, args: ArgsOf<V>): Promise<ResultOf<V>>;
  /** The same for a key or a click: a refusal is shown to the person, and the result is then undefined. */
  act<V extends Verb>(verb: V, args: ArgsOf<V>): Promise<ResultOf<V> | undefined>;
};

export function useVerbs(): Verbs {
  const zero = useZero();
  return useMemo(
    () => ({
      call: (verb, args) => send(zero, verb, args),
      act: (verb, args) => send(zero, verb, args).catch(error => void complain(messageOf(error))),
    }),
    [zero],
  );
}
