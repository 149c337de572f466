import type {Field} from './field.ts';

export const registerMatch: Field = {
  name: 'Register match',
  noun: 'match',
  hint: 'Its entry in a register',
  holds: 'value',
  reads: {by: 'register'},
};

export const registerColumn: Field = {
  name: 'Register column',
  noun: 'value',
  hint: 'From the entry that it is matched to',
  holds: 'value',
  reads: {by: 'register'},
};

export const registerWebsite: Field = {
  ...registerColumn,
  name: 'Website in a register',
  noun: 'website',
  columnType: 'url',
  isWebsite: true,
};
