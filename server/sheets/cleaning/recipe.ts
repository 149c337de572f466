import {counted} from '../../../zero-schema/core/words.ts';
import type {Cleaning, CleaningOf} from '../../../zero-schema/sheets/cleaning/cleaning.ts';
import {replacer} from './replace-text.ts';
import {tidy} from './tidy-text.ts';

/** What a cleaning does to one row. */
export type Recipe = {
  reads: string[];
  /** The names of the columns that it adds and fills. Without any, it writes to those that it reads. */
  adds: string[];
  apply(texts: string[]): string[];
  /** For history, given the names of the columns that it reads. */
  summary(names: string): string;
};

function split(text: string, {separator, names, fromEnd}: CleaningOf<'split'>): string[] {
  const parts = separator.trim() ? text.split(separator) : text.trim().split(separator).filter(Boolean);
  const extra = Math.max(0, parts.length - names.length);
  const at = fromEnd ? 0 : names.length - 1;
  const kept = parts.toSpliced(at, extra + 1, parts.slice(at, at + extra + 1).join(separator));
  return names.map((_, index) => kept.at(fromEnd ? index - names.length : index)?.trim() ?? '');
}

export function recipeOf(cleaning: Cleaning): Recipe {
  switch (cleaning.kind) {
    case 'replace': {
      const replace = replacer(cleaning);
      return {
        reads: cleaning.columnIds,
        adds: [],
        apply: texts => texts.map(text => text && replace(text)),
        summary: names => `replaced text in ${names}`,
      };
    }
    case 'tidy':
      return {
        reads: cleaning.columnIds,
        adds: [],
        apply: texts => texts.map(text => tidy(text, cleaning)),
        summary: names => `${cleaning.letterCase === 'keep' ? 'trimmed' : 'changed the case of'} ${names}`,
      };
    case 'split':
      return {
        reads: [cleaning.columnId],
        adds: cleaning.names,
        apply: ([text = '']) => split(text, cleaning),
        summary: name => `split ${name} into ${counted(cleaning.names.length, 'column')}`,
      };
    case 'join':
      return {
        reads: cleaning.columnIds,
        adds: [cleaning.name],
        apply: texts => [texts.flatMap(text => text.trim() || []).join(cleaning.separator)],
        summary: names => `joined ${names} as ${cleaning.name}`,
      };
    case 'unify': {
      const unified = new Map(cleaning.groups.flatMap(({values, to}) => values.map(value => [value, to] as const)));
      return {
        reads: [cleaning.columnId],
        adds: [],
        apply: texts => texts.map(text => unified.get(text) ?? text),
        summary: name => `made near-equal values one in ${name}`,
      };
    }
  }
}
