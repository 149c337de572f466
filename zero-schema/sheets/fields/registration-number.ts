import type {Field} from './field.ts';

export const registrationNumber: Field = {
  name: 'Registration number',
  noun: 'registration number',
  hint: 'EIN, charity or company number',
  holds: 'value',
  reads: {by: 'fact', fact: 'registration-number'},
  group: 'Facts',
  wikidata: ['P1297', 'P3057', 'P2622'],
  headers:
    /^(?:ein|fein|tax id|siren|siret|kvk|abn|(?:registered )?(?:charity|company|registration|reg) (?:number|no|nr))$/,
  fits: text => /\d{3}/.test(text),
  normalise: value => value.replace(/\D/g, '') || value,
};
