import * as v from 'valibot';
import {hasRole, type Role} from '../accounts/roles.ts';
import {valibotSentence, valibotWords} from '../plain-problems.ts';
import type {Actor} from './actor.ts';
import {Refusal} from './refusal.ts';
import type {Scope} from './scope.ts';

/**
 * read: changes nothing. edit: changes a sheet's content. run: fires connectors, and may spend.
 * change: changes how the work is set up. outward: sends something out of Winnow.
 */
export type Effect = 'read' | 'edit' | 'run' | 'change' | 'outward';

export type Verb<Args extends v.GenericSchema = v.GenericSchema, Result = unknown> = {
  /** "noun.action" */
  name: `${string}.${string}`;
  description: string;
  args: Args;
  /** The least role that may call it. */
  role: Role;
  effect: Effect;
  /** It removes something that undo cannot bring back, so an assistant must ask first. */
  destructive?: true;
  /** Its arguments or result hold a secret: it stays out of sync storage, and its event keeps neither. */
  secret?: true;
  /**
   * Runs first in the browser as a prediction, then on the server for real. A verb without it, or one that needs
   * more than the browser has, is implemented in the server's feature of the same name.
   */
  run?(scope: Scope, args: v.InferOutput<Args>): Promise<Result>;
  /** Carries the result's type for a verb without `run`. */
  returns?: (result: never) => Result;
};

export type ArgsOf<V extends Verb> = v.InferInput<V['args']>;
export type ResultOf<V> = V extends Verb<v.GenericSchema, infer Result> ? Result : never;

/**
 * Declares an action. Once its module is in `zero-schema/verbs.ts`, keys, REST, MCP and chat can all call it.
 *
 * @example
 * export const renameSheet = defineVerb({
 *   name: 'sheet.rename',
 *   description: 'Renames a sheet.',
 *   role: 'editor',
 *   effect: 'edit',
 *   args: v.object({sheetId: Id, name: Name}),
 *   async run(scope, {sheetId, name}) {
 *     await scope.lock('sheets', [sheetId]);
 *     await patchRow(scope, 'sheets', await openSheet(scope, sheetId), {name});
 *   },
 * });
 */
export const defineVerb = <Args extends v.GenericSchema, Result = void>(verb: Verb<Args, Result>): Verb<Args, Result> =>
  verb;

export const returns = <Result>(): ((result: never) => Result) | undefined => undefined;

/** Checks the caller's role and the arguments, and gives the arguments back parsed. */
export function admit<Args extends v.GenericSchema>(
  verb: Verb<Args>,
  actor: Pick<Actor, 'role'>,
  args: unknown,
): v.InferOutput<Args> {
  if (!hasRole(actor.role, verb.role)) {
    const who = verb.role === 'owner' ? 'an owner' : 'an editor or owner';
    throw new Refusal('forbidden', `Only ${who} can do this, and your role is ${actor.role}.`);
  }
  return parseArgs(verb.args, args);
}

const MAX_NESTING = 32;

const isDeeperThan = (levels: number, value: unknown): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (levels === 0 || Object.values(value).some(part => isDeeperThan(levels - 1, part)));

export function parseArgs<Args extends v.GenericSchema>(schema: Args, args: unknown): v.InferOutput<Args> {
  if (isDeeperThan(MAX_NESTING, args))
    throw new Refusal('limit', `The request is nested more than ${MAX_NESTING} deep.`);
  const parsed = v.safeParse(schema, args, {abortEarly: true, message: valibotWords});
  if (parsed.success) return parsed.output;
  throw new Refusal('invalid', valibotSentence(parsed.issues[0]));
}
