import type {Field} from './field.ts';

export const articles: Field = {
  name: 'Articles',
  noun: 'articles',
  hint: 'Stories by it or about it',
  holds: 'link',
  reads: {by: 'articles'},
};
export const links: Field = {
  name: 'Any link',
  noun: 'link',
  hint: 'Whatever a search gives',
  holds: 'link',
  reads: {by: 'links'},
};
export const text: Field = {
  name: 'Page text',
  noun: 'text',
  hint: 'A page’s text or a model’s response',
  holds: 'text',
  reads: {by: 'text'},
};
