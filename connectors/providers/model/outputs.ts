import {z} from 'zod';
import type {Protocol} from '../../../zero-schema/enrich/prompts/models.ts';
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

/** Anthropic takes this many fields that may be null. Those after them may be left out instead. */
const MOST_UNIONS: Record<Protocol, number> = {anthropic: 16, openai: Number.POSITIVE_INFINITY};

/** The object to ask for, with a field named after each output. Null lets a model say it does not know. */
export function askedSchema(outputs: readonly Output[], protocol: Protocol): z.ZodObject {
  const fields = outputs.map((output, at) => {
    const value = VALUES[output.type](output);
    return [output.name, at < MOST_UNIONS[protocol] ? value.nullable() : value.optional()] as const;
  });
  return z.object(Object.fromEntries(fields));
}

/** That object, read into cell text. */
export function answersSchema(outputs: readonly Output[], protocol: Protocol): z.ZodType<Answers> {
  const fields = outputs.map((output, at) => {
    const value = VALUES[output.type](output).nullable();
    return [output.name, at < MOST_UNIONS[protocol] ? value : value.optional()] as const;
  });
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
  return `Answer with one JSON object that has these fields: ${fields}. For what you do not know, use null, or leave out a field that cannot be null.`;
}
