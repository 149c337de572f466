import type {MarkedText} from '../../zero-schema/enrich/evidence/verbs.ts';
import type {HttpReply} from '../connector.ts';
import {storable} from '../http/raw-text.ts';
import {findQuote, quotableText, type Span} from './find-quote.ts';

const AROUND = 320;
const MOST_CHARACTERS = 100_000;

export type Marking = {
  reply: Pick<HttpReply, 'url' | 'headers' | 'body'>;
  quote: string;
  value?: string;
  whole: boolean;
};

function cut(text: string, [start, end]: Span, whole: boolean): Omit<MarkedText, 'isMarkup'> {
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
  const {text, markup} = await quotableText(reply).catch(() => ({text: '', markup: ''}));
  const inText = findQuote(text, quote) ?? findQuote(text, value);
  const inMarkup = !inText && findQuote(markup, quote);
  if (inMarkup) return {...cut(markup, inMarkup, false), isMarkup: true};
  return {...cut(text, inText ?? [0, 0], whole), isMarkup: false};
}
