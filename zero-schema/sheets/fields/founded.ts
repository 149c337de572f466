import type {Field} from './field.ts';

export const founded: Field = {
  name: 'Founded',
  noun: 'founding year',
  hint: 'The year that it began',
  holds: 'value',
  reads: {by: 'fact', fact: 'founded'},
  group: 'Facts',
  wikidata: ['P571'],
  headers: /^(?:(?:year )?(?:founded|established)(?: in| year)?|founding year|grundungsjahr|gegrundet)$/,
  fits: text => /\b[12]\d{3}\b/.test(text),
};
