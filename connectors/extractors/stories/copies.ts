import {fold} from '../../pages/words.ts';
import {meaningfulWords, withoutName} from './terms.ts';

export type Headline = {title: string; publisher?: string | null; publishedAt?: string | null; isPost?: boolean};

type Print = {words: Set<string>; stance: string; publisher: string; at: number; isPost: boolean};

const LABEL = /^(?:updated?|breaking|exclusive|opinion|watch|video|press release|news)\s*[:|–-]\s*/i;
/** All that a republisher may add to a headline. Any other word may change what it says, as "cut" does to "funding". */
const ATTRIBUTION =
  /^(?:report(?:s|ed|edly)?|say|said|confirm(?:s|ed)?|according|officials?|trustees|sources?|study|finds|today|updated?|video|photos)$/;
/** Small words that the comparison leaves out, yet turn a headline round: "will fund", "may fund", "won't fund". */
const STANCE = /\b(?:\w+n t|cannot|may|might|could|should|would|up|out|over|under|before|after)\b/g;
const DAY_MS = 86_400_000;
const SYNDICATION_DAYS = 14;
const FEWEST_WORDS = 4;

function printOf({title, publisher, publishedAt, isPost = false}: Headline, name: string): Print {
  const by = fold(publisher ?? '');
  const parts = title.replace(LABEL, '').split(/\s[|–—-]\s/);
  const bare = parts.filter((part, index) => index === 0 || fold(part) !== by).join(' ');
  const words = new Set(meaningfulWords(withoutName(bare, name)));
  return {
    words,
    stance: (fold(bare).match(STANCE) ?? []).sort().join(),
    publisher: by,
    at: Date.parse(publishedAt ?? ''),
    isPost,
  };
}

function isSameStory(a: Print, b: Print): boolean {
  const [short, long] = a.words.size <= b.words.size ? [a.words, b.words] : [b.words, a.words];
  if (a.isPost !== b.isPost || a.stance !== b.stance || short.size < 2 || !short.isSubsetOf(long)) return false;
  const extra = [...long.difference(short)];
  const days = Math.abs(a.at - b.at) / DAY_MS;
  // One publisher reuses titles such as "Monthly update", so its own pages must agree in every word and the day.
  if (a.publisher === b.publisher || a.isPost) {
    return extra.length === 0 && (Number.isNaN(days) ? short.size >= FEWEST_WORDS : days <= 1);
  }
  if (days > SYNDICATION_DAYS || !extra.every(word => ATTRIBUTION.test(word))) return false;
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
