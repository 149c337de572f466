import type {HttpReply} from '../../connector.ts';
import {findQuote, quotableText} from '../find-quote.ts';

/** For each quote, whether the page still has its words, in its text or its markup. */
export async function pageSays(reply: HttpReply, quotes: readonly string[]): Promise<boolean[]> {
  const {text, markup} = await quotableText(reply);
  return quotes.map(quote => Boolean(findQuote(text, quote) ?? findQuote(markup, quote)));
}
