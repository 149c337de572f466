import type {Verb} from '../../../zero-schema/core/verbs/verb.ts';

/** Secrets must not pass through a model or a transcript, and chat must not confirm its own cards. */
export const isForChat = (verb: Verb): boolean => !verb.secret && !verb.name.startsWith('chat.');

const REMOVES = /archive|clear|delete|merge|prune|remove|restore/;

/** Consent is a click or a slash command. It is never read from a message's words, so a model's write always waits. */
export function needsClick(verb: Verb, isFromModel: boolean): boolean {
  if (verb.effect === 'read') return false;
  const isGrave = verb.effect === 'run' || verb.effect === 'outward' || verb.destructive || REMOVES.test(verb.name);
  return isFromModel || isGrave;
}
