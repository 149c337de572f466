import {z} from 'zod';
import type {Answers, Output} from '../../../zero-schema/enrich/prompts/prompt.ts';

type Value = string | number | boolean | null;

const VALUES: Record<Output['type'], (output: Output) => z.ZodType<Value>> = {
  text: () => z.string(),
  number: () => z.number(),
  date: () => z.iso.date(),
  checkbox: () => z.boolean(),
  url: () => z.url({protocol: /^https?$/}),
  select: ({choices}) => z.enum(choices),
};

/** One text column takes the answer as it comes. Anything else needs a structure. */
export const needsStructure = (outputs: readonly Output[]): boolean =>
  outputs.length > 1 || outputs.some(({type}) => type !== 'text');

const asText = (value: Value | undefined): string =>
  typeof value === 'boolean' ? (value ? 'Yes' : 'No') : `${value ?? ''}`.trim();

/** An object with a field named after each output, read into cell text. Null lets a model say it does not know. */
export function answersSchema(outputs: readonly Output[]): z.ZodType<Answers> {
  const fields = outputs.map(output => [output.name, VALUES[output.type](output).nullable()] as const);
  return z
    .object(Object.fromEntries(fields))
    .transform(values => Object.fromEntries(outputs.map(({name}) => [name, asText(values[name])])));
}

/** Not every server shows the model its schema, so the fields are also asked for in words. */
export function describeOutputs(outputs: readonly Output[]): string {
  const kinds = {text: 'text', number: 'a number', date: 'a date as YYYY-MM-DD', checkbox: 'true or false'};
  const kindOf = ({type, choices}: Output): string =>
    type === 'select' ? `one of ${JSON.stringify(choices)}` : type === 'url' ? 'a full web address' : kinds[type];
  const fields = outputs.map(output => `${JSON.stringify(output.name)} (${kindOf(output)})`).join(', ');
  return `Answer with one JSON object that has these fields: ${fields}. Use null for what you do not know.`;
}
