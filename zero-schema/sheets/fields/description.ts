import type {Field} from './field.ts';

export const description: Field = {
  name: 'What it does',
  noun: 'description',
  hint: 'One or two sentences, in its own words',
  holds: 'value',
  reads: {by: 'fact', fact: 'description'},
  group: 'Facts',
  column: 'Description',
  headers:
    /^(?:(?:short |organi[sz]ation )?description|about|mission|what (?:it does|they do)|beschreibung|descripcion|descrizione|omschrijving)$/,
  fits: text => text.trim().includes(' '),
};
