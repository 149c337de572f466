import type {Field} from './field.ts';

export const email: Field = {
  name: 'E-mail',
  noun: 'e-mail',
  hint: 'A general or grants address',
  holds: 'value',
  reads: {by: 'fact', fact: 'email'},
  group: 'Facts',
  columnType: 'email',
  wikidata: ['P968'],
  headers: /^(?:(?:general|main|office|contact) )?(?:e ?mail|mail|courriel|correo)(?: ?add?ress?e?)?$/,
  fits: text => /^(?:mailto:)?[^\s@]+@[^\s@]+\.[^\s@]+$/i.test(text.trim()),
  normalise: value => value.replace(/^mailto:/i, ''),
};
