import {createHash} from 'node:crypto';
import {foldWords} from '../../zero-schema/core/fold.ts';

const DAY_MS = 86_400_000;

/** A fixed number for a text. It stands in for chance, so that every process serves the same pages. */
export const hash = (text: string): number => createHash('sha256').update(text).digest().readUInt32BE();

/** The entry at an index that wraps around. */
export const nth = <T>(list: readonly T[], index: number): T => list[index % list.length] as T;

export const range = (length: number): number[] => Array.from({length}, (_, index) => index);

export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const slug = (text: string): string => foldWords(text).replaceAll(' ', '-');

/** Fills each `{token}` of a template. */
export const fill = (template: string, values: Record<string, string>): string =>
  capitalise(template.replace(/\{(\w+)\}/g, (_, token: string) => values[token] ?? ''));

/** Dates count back from today, so the sample never goes stale. No address holds one, so links stay valid. */
export const dateOf = (daysAgo: number): Date => new Date((Math.floor(Date.now() / DAY_MS) - daysAgo + 0.375) * DAY_MS);

export const longDate = (daysAgo: number, language: string): string =>
  dateOf(daysAgo).toLocaleDateString(language === 'en' ? 'en-GB' : language, {dateStyle: 'long', timeZone: 'UTC'});
