import type {Verb} from '../../../zero-schema/core/verbs/verb.ts';
import {VERBS} from '../../../zero-schema/verbs.ts';

const IRREGULAR = new Map(
  Object.entries({
    chose: 'choose',
    gave: 'give',
    had: 'have',
    hid: 'hide',
    kept: 'keep',
    left: 'leave',
    made: 'make',
    ran: 'run',
    redid: 'redo',
    sent: 'send',
    took: 'take',
    undid: 'undo',
    wrote: 'write',
    ...Object.fromEntries(['cut', 'let', 'put', 'reset', 'set', 'split'].map(word => [word, word])),
  }),
);

/** The registry's own words tell "renamed", which drops a "d", from "cleared", which drops "ed". */
const KNOWN = new Set(
  VERBS.flatMap(({name, description}) => `${name} ${description}`.toLowerCase().match(/[a-z]+/g) ?? []),
);

function presentOf(past: string): string | undefined {
  if (!past.endsWith('ed')) return IRREGULAR.get(past);
  const stems = [past.slice(0, -1), past.slice(0, -2), past.slice(0, -3), `${past.slice(0, -3)}y`];
  return stems.find(stem => KNOWN.has(stem) || KNOWN.has(`${stem}s`));
}

/** The first sentence of a verb's description, without its arguments' names. */
export const describedTitle = ({description}: Verb): string =>
  description.split(/[.:] |\.$|,[^,]*`/)[0]?.replaceAll('`', '') ?? '';

/** "Fire Site on Alder Trust", from the "fired Site on Alder Trust" that history would say. */
export function cardTitle(verb: Verb, summary: string): string {
  const [past = ''] = /^[a-z]+/.exec(summary) ?? [];
  const present = summary === `used ${verb.name}` ? undefined : presentOf(past);
  return present
    ? present.charAt(0).toUpperCase() + present.slice(1) + summary.slice(past.length)
    : describedTitle(verb);
}
