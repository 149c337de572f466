import type * as v from 'valibot';
import type {Scope} from '../../../zero-schema/core/verbs/scope.ts';
import type {Verb} from '../../../zero-schema/core/verbs/verb.ts';
import type {Work} from '../database/transaction.ts';

export type ServerScope = Omit<Scope, 'tx'> & Work;

export type Handler = {verb: Verb; run(scope: ServerScope, args: never): Promise<unknown>};

/** The server's implementation of a verb. It takes the place of the verb's own `run`, which it may call. */
export function implement<Args extends v.GenericSchema, Result>(
  verb: Verb<Args, Result>,
  run: (scope: ServerScope, args: v.InferOutput<Args>) => Promise<NoInfer<Result>>,
): Handler {
  return {verb, run};
}
