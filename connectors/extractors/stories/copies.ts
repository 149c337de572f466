import {fold} from '../../pages/words.ts';
import {meaningfulWords, withoutName} from './terms.ts';

export type Headline = {title: string; publisher?: string | null; publishedAt?: string | null; isPost?: boolean};

type Print = {words: Set<string>; publisher: string; at: number; isPost: boolean};

const LABEL = /^(?:updated?|breaking|exclusive|opinion|watch|video|press release|news)\s*[:|–-]\s*/i;
/** A word that changes what a headline says, however much else is the same. */
const TELLING = /^(?:\d+|no|not|never|denies|false|correction|second|third|again)$/;
const DAY_MS = 86_400_000;
const SYNDICATION_DAYS = 14;
const FEWEST_WORDS = 4;

function printOf({title, publisher, publishedAt, isPost = false}: Headline, name: string): Print {
  const by = fold(publisher ?? '');
  const parts = title.replace(LABEL, '').split(/\s[|–—-]\s/);
  const bare = parts.filter((part, index) => index === 0 || fold(part) !== by).join(' ');
  const words = new Set(meaningfulWords(withoutName(bare, name)));
  return {words, publisher: by, at: Date.parse(publishedAt ?? ''), isPost};
}

function isSameStory(a: Print, b: Print): boolean {
  const [short, long] = a.words.size <= b.words.size ? [a.words, b.words] : [b.words, a.words];
  if (a.isPost !== b.isPost || short.size < 2 || !short.isSubsetOf(long)) return false;
  const extra = [...long.difference(short)];
  const days = Math.abs(a.at - b.at) / DAY_MS;
  // One publisher reuses titles such as "Monthly update", so its own pages must agree in every word and the day.
  if (a.publisher === b.publisher || a.isPost) {
    return extra.length === 0 && (Number.isNaN(days) ? short.size >= FEWEST_WORDS : days <= 1);
  }
  if (days > SYNDICATION_DAYS || extra.some(word => TELLING.test(word))) return false;
  return extra.length === 0 || (short.size >= FEWEST_WORDS && extra.length <= Math.max(2, short.size / 4));
}

/** The stories known so far, to tell whether a headline repeats one. */
export class Stories<Story extends Headline> {
  readonly #name: string;
  readonly #known: {story: Story; print: Print}[] = [];

  constructor(name: string, stories: readonly Story[]) {
    this.#name = name;
    for (const story of stories) this.add(story);
  }

  add(story: Story): void {
    this.#known.push({story, print: printOf(story, this.#name)});
  }

  find(headline: Headline): Story | undefined {
    const print = printOf(headline, this.#name);
    return this.#known.find(known => isSameStory(known.print, print))?.story;
  }
}
