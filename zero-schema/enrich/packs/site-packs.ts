import {canFind} from '../../catalogue.ts';
import type {FieldKey} from '../../sheets/fields/fields.ts';
import {FIELDS} from '../../sheets/fields/fields.ts';
import type {Pack, Step} from '../../sheets/targets/pack.ts';

export const ANSWER_TYPES = ['text', 'date', 'amount', 'yes-no'] as const;
export type Question = {column: string; question: string; answer: (typeof ANSWER_TYPES)[number]};

/** The organisation's own site, then Wikidata where it has the property. */
export function packOfField(key: FieldKey, params: Step['params'] = {}): Pack {
  const field = FIELDS[key];
  return {
    key,
    name: field.name,
    noun: field.noun,
    want: key,
    shape: field.isList ? 'list' : 'single',
    bundle: null,
    target: field.column ?? field.name,
    identity: {others: []},
    walk: 'until-found',
    steps: (['site', 'wikidata'] as const)
      .filter(connector => canFind(connector, field))
      .map(connector => ({id: connector, connector, params, inChain: true})),
  };
}

/** The site's best passage, and a model's answer from those passages where one is set up. */
export function packOfQuestion(key: string, {column, question, answer}: Question): Pack {
  const pack = packOfField('question', {question, answer});
  const model: Step = {id: 'model', connector: 'model', params: {prompt: question, answer}, inChain: true};
  return {...pack, key, name: column, target: column, walk: 'all', steps: [...pack.steps, model]};
}

export function packOfTopic(key: string, topic: string): Pack {
  const name = `Page about ${topic}`;
  return {...packOfField('topic-page', {topic}), key, name, noun: `page about ${topic}`, target: name};
}

/** What most people ask of a funder. */
export const READY_QUESTIONS: readonly Pack[] = [
  packOfQuestion('deadline', {column: 'Deadline', question: 'When is the next application deadline?', answer: 'date'}),
  packOfQuestion('grant-size', {column: 'Grant size', question: 'How large are the grants?', answer: 'amount'}),
  packOfQuestion('where-it-gives', {
    column: 'Where it gives',
    question: 'In which areas or countries does it fund?',
    answer: 'text',
  }),
  packOfQuestion('unsolicited', {
    column: 'Takes unsolicited applications',
    question: 'Does it accept unsolicited applications?',
    answer: 'yes-no',
  }),
];
