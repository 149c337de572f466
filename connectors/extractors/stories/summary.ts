import type {JsonObject} from '../../../zero-schema/core/json.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {DOUBTFUL} from '../../../zero-schema/review/triage/views.ts';
import {fold} from '../../pages/words.ts';
import {hostOf} from './item.ts';
import {meaningfulWords, stem} from './terms.ts';

export type Summarised = {
  title: string;
  excerpt: string;
  url: string;
  details?: JsonObject;
  confidence: number;
  relevance: number | null;
};

export type Synthesis = {text: string; themes: string[]};

const THEMES = 4;
const HEADLINES = 2;

/** Items that are probably about a namesake would mislead, so they count only when there is nothing else. */
export function trusted<Each extends Summarised>(items: readonly Each[]): readonly Each[] {
  const sure = items.filter(item => item.confidence > DOUBTFUL);
  return sure.length > 0 ? sure : items;
}

/** A headline's words and neighbouring pairs, as they are spelt, by their stems. */
function termsOf(title: string, ignored: ReadonlySet<string>): Map<string, string> {
  const words = (title.toLowerCase().match(/\p{L}[\p{L}-]*|[^\p{L}\s]/gu) ?? []).map(word =>
    word.length > 2 && meaningfulWords(word).length > 0 && !ignored.has(fold(word)) ? word : '',
  );
  const pairs = words.map((word, at) => word && words[at + 1] && `${word} ${words[at + 1]}`);
  const terms = [...words, ...pairs].flatMap(term => term || []);
  return new Map(terms.map(term => [fold(term).split(' ').map(stem).join(' '), term]));
}

/** Writes nothing of its own: themes are recurring words, and the text quotes the most typical relevant headlines. */
export function extractiveSummary(items: readonly Summarised[], name: string): Synthesis {
  const sure = trusted(items);
  const ignored = new Set(fold(name).split(' '));
  const described = sure.map(item => ({item, terms: termsOf(item.title, ignored)}));
  const uses = Map.groupBy(
    described.flatMap(({terms}) => [...terms]),
    ([key]) => key,
  );

  const weight = (key: string): number => (uses.get(key)?.length ?? 0) * (key.includes(' ') ? 2 : 1);
  const recurring = [...uses].filter(([, all]) => all.length > 1).sort(([a], [b]) => weight(b) - weight(a));
  const taken = new Set<string>();
  const themes = recurring.flatMap(([key, all]) => {
    if (key.split(' ').some(part => taken.has(part))) return [];
    for (const part of key.split(' ')) taken.add(part);
    return all[0]?.[1] ?? [];
  });

  const ranked = described
    .map(({item, terms}) => {
      const typical = [...terms.keys()].reduce((sum, key) => sum + weight(key), 0) / Math.max(1, terms.size);
      return {title: item.title, merit: typical * (20 + (item.relevance ?? 0))};
    })
    .sort((a, b) => b.merit - a.merit);
  const quotes = ranked.slice(0, HEADLINES).map(({title}) => `“${title}”`);
  const publishers = new Set(sure.map(hostOf)).size;
  const doubtful = items.length - sure.length;
  const text = [
    `${counted(sure.length, 'item')} from ${counted(publishers, 'publisher')}, such as ${quotes.join(' and ')}.`,
    doubtful > 0 ? ` ${doubtful} more may be about somebody else.` : '',
  ];
  return {text: text.join(''), themes: themes.slice(0, THEMES)};
}
