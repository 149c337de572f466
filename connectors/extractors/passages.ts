import MiniSearch from 'minisearch';
import {meaningfulWords, stem} from './stories/terms.ts';

/** Enough for a few sentences, and short enough to read at a glance. */
const LONGEST = 480;
/** A line this short is a heading or a label, and means little without what follows it. */
const SHORT = 80;
const SENTENCES = new Intl.Segmenter('en', {granularity: 'sentence'});

export type PassageMatch<Passage> = {
  passage: Passage;
  /** Comparable only within one search. */
  score: number;
  /** How many of the question's words the passage has, from 0 to 1. */
  coverage: number;
};

export const sentencesOf = (text: string): string[] => Array.from(SENTENCES.segment(text), ({segment}) => segment);

/** A long paragraph in parts that end with a sentence, or failing that with a word. */
function partsOf(paragraph: string): string[] {
  if (paragraph.length <= LONGEST) return [paragraph];
  const parts: string[] = [];
  const pieces = sentencesOf(paragraph).flatMap(
    sentence => sentence.match(new RegExp(`.{1,${LONGEST}}(?:\\s+|$)|.{1,${LONGEST}}`, 'gsu')) ?? [],
  );
  for (const piece of pieces) {
    const last = parts.at(-1);
    if (last !== undefined && last.length + piece.length <= LONGEST) parts[parts.length - 1] = last + piece;
    else parts.push(piece);
  }
  return parts.map(part => part.trim());
}

/** A text in passages of a few sentences, each with its heading. Apart from spacing, each is an unbroken stretch of it. */
export function passagesOf(text: string): string[] {
  const passages: string[] = [];
  let isOpen = false;
  const lines = text.split('\n').map(line => line.replace(/\s+/g, ' ').trim());
  for (const part of lines.filter(Boolean).flatMap(partsOf)) {
    const last = passages.at(-1) ?? '';
    if (isOpen && last.length + part.length <= LONGEST + SHORT) passages[passages.length - 1] = `${last} ${part}`;
    else passages.push(part);
    isOpen = part.endsWith(':') || (part.length < SHORT && !/[.!。]$/.test(part));
  }
  return passages;
}

const termsOf = (text: string): string[] => meaningfulWords(text).map(stem);

/** The passages that share words with a question, best first. Case, accents and word endings do not matter. */
export function searchPassages<Passage extends string | {text: string}>(
  passages: readonly Passage[],
  question: string,
): PassageMatch<Passage>[] {
  const index = new MiniSearch({fields: ['text'], tokenize: termsOf, processTerm: term => term});
  index.addAll(passages.map((passage, id) => ({id, text: typeof passage === 'string' ? passage : passage.text})));
  const asked = new Set(termsOf(question)).size;
  return index.search(question).map(({id, score, queryTerms}) => ({
    passage: passages[id] as Passage,
    score,
    coverage: new Set(queryTerms).size / asked,
  }));
}
