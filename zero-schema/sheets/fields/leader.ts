import type {Field} from './field.ts';

export const leader: Field = {
  name: 'Leader',
  noun: 'leader',
  hint: 'Its chief executive or director',
  holds: 'value',
  reads: {by: 'fact', fact: 'leader'},
  group: 'Facts',
  wikidata: ['P169', 'P1037'],
  headers: /^(?:ceo|chief executive(?: officer)?|(?:executive |managing )?director|president|geschaftsfuhrer)$/,
};
