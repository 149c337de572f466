import type * as v from 'valibot';
import type {Scope} from '../../../zero-schema/core/verbs/scope.ts';
import type {Verb} from '../../../zero-schema/core/verbs/verb.ts';
import type {Work} from '../database/transaction.ts';

export type ServerScope = Omit<Scope, 'tx'> & Work;

export type Handler = {verb: Verb; run(scope: ServerScope, args: never): Promise<unknown>};

declare module '../feature.ts' {
  interface Feature {
    handlers?: readonly Handler[];
    /** Runs before every verb, after its role and arguments have passed. It refuses by throwing. */
    guard?(scope: ServerScope, verb: Verb, args: unknown): Promise<void>;
    /** Brings what is derived from a verb's writes up to date, in the same transaction. */
    derive?(scope: ServerScope): Promise<void>;
  }
}

/** The server's implementation of a verb. It takes the place of the verb's own `run`, which it may call. */
export function implement<Args extends v.GenericSchema, Result>(
  verb: Verb<Args, Result>,
  run: (scope: ServerScope, args: v.InferOutput<Args>) => Promise<NoInfer<Result>>,
): Handler {
  return {verb, run};
}

/** Every verb ends with this. A job that writes in chunks calls it for each. */
export async function deriveFromWrites(scope: ServerScope): Promise<void> {
  for (const feature of scope.services.features) await feature.derive?.(scope);
}
