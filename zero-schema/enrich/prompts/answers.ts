import * as v from 'valibot';
import {isWebUrl} from '../../core/links/url-key.ts';
import type {Item, RowOf} from '../../schema.ts';
import {dateOf, isChecked, numberOf} from '../../sheets/records/cell-values.ts';
import {type Answers, type Output, OutputsSchema} from './prompt.ts';

export type PromptResponse = RowOf<'responses'>;

const Details = v.object({answers: v.record(v.string(), v.string()), outputs: OutputsSchema});

/** What a prompt was asked for and what stands as its answer, with a person's edits. Undefined for other items. */
export function answersOf(item: Item, edits?: Answers | null): {outputs: Output[]; answers: Answers} | undefined {
  const parsed = v.safeParse(Details, item.details);
  return parsed.success ? {outputs: parsed.output.outputs, answers: {...parsed.output.answers, ...edits}} : undefined;
}

/** Why a person's text does not suit an output, or null when it does. */
export function misfit({name, type, choices}: Output, text: string): string | null {
  if (text === '') return null;
  if (type === 'number' && numberOf(text) === null) return `${name} must be a number.`;
  if (type === 'date' && dateOf(text) === null) return `${name} must be a date, such as 2026-03-31.`;
  if (type === 'checkbox' && isChecked(text) === null) return `${name} must be Yes or No.`;
  if (type === 'url' && !isWebUrl(text)) return `${name} must be a web address that begins with http or https.`;
  return type === 'select' && !choices.includes(text) ? `${name} must be one of: ${choices.join(', ')}.` : null;
}

/** Brackets count as part of an address only in pairs, and the punctuation that ends a sentence does not. */
const LINK = /((?:https?:\/\/|\bwww\.)(?:[^\s<>"“”`()[\]]|\([^\s()]*\))+(?<![.,;:!?'’*_]))/i;

/** A text in stretches, of which those with a `url` are addresses. */
export const splitAtLinks = (text: string): {at: number; text: string; url?: string}[] =>
  text.split(LINK).map((part, at) => {
    const url = at % 2 === 1 ? part.replace(/^www\./i, 'https://$&') : '';
    return {at, text: part, url: isWebUrl(url) ? url : undefined};
  });

export const linksIn = (answers: Answers): string[] => [
  ...new Set(Object.values(answers).flatMap(text => splitAtLinks(text).flatMap(({url}) => url ?? []))),
];
