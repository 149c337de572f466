import type {HttpReply} from '../connector.ts';
import {loadPage, visibleText} from './load-page.ts';
import {kindOf} from './reader/document-kind.ts';
import {readArticle} from './reader/read-article.ts';

export type Span = [start: number, end: number];

const WORD = /[\p{L}\p{N}\p{M}]+/gu;
const GAP = '[^\\p{L}\\p{N}\\p{M}]';
/** Scripts that are written without spaces have no edges to their words. */
const SPACED = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\p{N}]/u;

const edge = (character: string | undefined, look: string): string =>
  character && SPACED.test(character) ? `(${look}${SPACED.source})` : '';

/** Where a text has a quote's whole words. Case, spacing and signs differ between a page, a PDF and a copy of them. */
export function findQuote(text: string, quote: string | undefined): Span | undefined {
  const words = quote?.match(WORD);
  if (!quote || !words) return undefined;
  // 1.5 is not 15.
  const joined = words
    .join(' ')
    .replace(/(?<=\d) (?=\d)/g, `${GAP}+`)
    .replaceAll(' ', `${GAP}*`);
  const pattern = edge(words[0][0], '?<!') + joined + edge(words.at(-1)?.at(-1), '?!');
  const match = new RegExp(pattern, 'iu').exec(text);
  return match ? [match.index, match.index + match[0].length] : undefined;
}

/** What a page or a document can be quoted from. */
export async function quotableText(
  reply: Pick<HttpReply, 'url' | 'headers' | 'body'>,
): Promise<{text: string; markup: string}> {
  if (kindOf(reply) !== 'html') return {text: (await readArticle(reply)).text, markup: ''};
  const page = loadPage(reply);
  return {text: visibleText(page), markup: page.markup()};
}

/** For each quote, whether the page still has its words, in its text or its markup. */
export async function pageSays(reply: HttpReply, quotes: readonly string[]): Promise<boolean[]> {
  const {text, markup} = await quotableText(reply);
  return quotes.map(quote => Boolean(findQuote(text, quote) ?? findQuote(markup, quote)));
}
