import type {Verb} from '../../../zero-schema/core/verbs/verb.ts';
import {stemsOf} from './words.ts';

/** Secrets must not pass through a model or a transcript, and chat must not confirm its own cards. */
export const isForChat = (verb: Verb): boolean => !verb.secret && !verb.name.startsWith('chat.');

const REMOVES = /archive|clear|delete|merge|prune|remove|restore/;

export type Asking = {
  /** What the person typed in this turn. */
  said: string;
  /** True when they gave the verb themselves, as a slash command. */
  typed: boolean;
  /** True when the model asked to run it, and did not merely propose it. */
  invoked: boolean;
  /** True when the model has been shown text from cells or pages. */
  readData: boolean;
};

/** Why a write must wait for a click, or null if it may run. No text that a model has read can make this null. */
export function whyClickNeeded(verb: Verb, {said, typed, invoked, readData}: Asking): string | null {
  if (verb.effect === 'run') return 'Firing always waits for your click.';
  if (verb.effect === 'outward') return 'This sends something out of Winnow, so it needs your click.';
  if (verb.destructive || REMOVES.test(verb.name)) return 'This removes or replaces something, so it needs your click.';
  if (typed) return null;
  if (readData) return 'The assistant had read text from cells or pages, which cannot authorise a change.';
  const action = verb.name.slice(verb.name.indexOf('.') + 1);
  const isNamed = stemsOf(action).intersection(stemsOf(said)).size > 0;
  return invoked && isNamed && verb.effect === 'edit' ? null : 'Proposed. Nothing has changed yet.';
}
