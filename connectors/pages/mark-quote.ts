import {literally} from '../../zero-schema/core/literally.ts';
import type {MarkedText} from '../../zero-schema/enrich/evidence/verbs.ts';
import type {HttpReply} from '../connector.ts';
import {storable} from '../http/raw-text.ts';
import {loadPage, visibleText} from './load-page.ts';
import {kindOf} from './reader/document-kind.ts';
import {readArticle} from './reader/read-article.ts';

const AROUND = 320;
const MOST_CHARACTERS = 100_000;

export type Marking = {
  reply: Pick<HttpReply, 'url' | 'headers' | 'body'>;
  quote: string;
  value?: string;
  whole: boolean;
};

/** Spacing and case differ between a page, a PDF and what somebody copied from them. */
function find(text: string, words: string | undefined): [start: number, end: number] | undefined {
  const pattern = words?.trim().split(/\s+/).map(literally).join('\\s*');
  const match = pattern ? new RegExp(pattern, 'iu').exec(text) : null;
  return match ? [match.index, match.index + match[0].length] : undefined;
}

function cut(text: string, [start, end]: [number, number], whole: boolean): Omit<MarkedText, 'isMarkup'> {
  const reach = whole ? MOST_CHARACTERS : AROUND;
  const [before, after] = [text.slice(Math.max(0, start - reach), start), text.slice(end, end + reach)];
  return {
    before: storable(start > reach ? `…${before.replace(/^\S{0,40}\s+/, '')}` : before),
    marked: storable(text.slice(start, end)),
    after: storable(text.length > end + reach ? `${after.replace(/\s+\S{0,40}$/, '')}…` : after),
  };
}

/** A page's text with a quote marked. A quote from its markup is marked by its value, if visitors can read that. */
export async function markQuote({reply, quote, value, whole}: Marking): Promise<MarkedText> {
  const page = kindOf(reply) === 'html' ? loadPage(reply) : undefined;
  const text = page
    ? visibleText(page)
    : await readArticle(reply).then(
        article => article.text,
        () => '',
      );
  const inText = find(text, quote) ?? find(text, value);
  const inMarkup = !inText && page && find(page.markup(), quote);
  if (inMarkup) return {...cut(page.markup(), inMarkup, false), isMarkup: true};
  return {...cut(text, inText ?? [0, 0], whole), isMarkup: false};
}
