import type {Field} from './field.ts';

export const people: Field = {
  name: 'People',
  noun: 'people',
  hint: 'Staff and trustees, with their titles',
  holds: 'value',
  reads: {by: 'fact', fact: 'people'},
  group: 'Facts',
  isList: true,
  headers: /^(?:key people|staff and trustees)$/,
};
