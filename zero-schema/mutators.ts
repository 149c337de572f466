import {defineMutator, defineMutators, type MutateRequest, mustGetMutator} from '@rocicorp/zero';
import type {Json} from './core/json.ts';
import {NotSynced, Refusal} from './core/verbs/refusal.ts';
import {createScope} from './core/verbs/scope.ts';
import {admit, type Verb} from './core/verbs/verb.ts';
import {VERBS} from './verbs.ts';

/** A verb's arguments as they travel through Zero. A mutator is replayed, so its ids and time come from outside. */
export type VerbCall = {args: Json; eventId: string; at: number};

/** The browser's half of a verb. The server receives the same call and runs it through its own guard. */
function predictor(verb: Verb) {
  return defineMutator<VerbCall>(async ({tx, args: call, ctx}) => {
    const actor = {...ctx, via: 'app'} as const;
    try {
      const args = admit(verb, actor, call.args);
      await verb.run?.(createScope({tx, actor, eventId: call.eventId, now: call.at, lock: async () => {}}), args);
    } catch (error) {
      const leftToServer = error instanceof NotSynced || (error instanceof Refusal && tx.reason === 'rebase');
      if (!leftToServer) throw error;
    }
  });
}

export const travelsByZero = (verb: Verb): boolean => verb.effect !== 'read' && !verb.secret;

const tree: Record<string, Record<string, ReturnType<typeof predictor>>> = {};
// Zero finds a mutator by splitting its name at dots, so any dot after the first is spelt differently.
const pathOf = (verb: Verb): [string, string] => {
  const [noun = '', ...action] = verb.name.split('.');
  return [noun, action.join('/')];
};
for (const verb of VERBS.filter(travelsByZero)) {
  const [noun, action] = pathOf(verb);
  tree[noun] = {...tree[noun], [action]: predictor(verb)};
}

export const mutators = defineMutators(tree);

export const verbNameOf = (mutatorName: string): string => mutatorName.replaceAll('/', '.');

export function mutationFor(verb: Verb, call: VerbCall): MutateRequest<Json | undefined> {
  return mustGetMutator(mutators, pathOf(verb).join('.'))(call);
}
