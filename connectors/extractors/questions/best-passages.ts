import {passagesOf, searchPassages} from '../passages.ts';
import {meaningfulWords, stem} from '../stories/terms.ts';
import {searchWords} from './search-words.ts';

export type Document = {url: string; text: string};
export type Passage = Document & {
  /** How many of the question's ideas it has, from 0 to 1. */
  coverage: number;
};

/** How many of a question's ideas a text has, from 0 to 1. */
export function coverageOf(text: string, question: string): number {
  const stems = new Set(meaningfulWords(text).map(stem));
  const ideas = searchWords(question);
  return ideas.filter(idea => idea.some(word => stems.has(stem(word)))).length / Math.max(1, ideas.length);
}

/** The passages of some documents that bear on a question, best first. */
export function bestPassages(documents: readonly Document[], question: string): Passage[] {
  const all = documents.flatMap(({url, text}) => passagesOf(text).map(passage => ({url, text: passage})));
  const unrepeated = [...Map.groupBy(all, ({text}) => text).values()].flatMap(copies => copies.slice(0, 1));
  return searchPassages(unrepeated, searchWords(question).flat().join(' '))
    .map(({passage}) => ({...passage, coverage: coverageOf(passage.text, question)}))
    .sort((a, b) => b.coverage - a.coverage);
}
