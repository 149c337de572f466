import type {Field} from './field.ts';

export const question: Field = {
  name: 'Answer to a question',
  noun: 'answer',
  hint: 'The passage of its site that answers it',
  holds: 'value',
  reads: {by: 'question'},
};
