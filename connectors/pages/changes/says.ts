import {foldWords} from '../../../zero-schema/core/fold.ts';
import type {HttpReply} from '../../connector.ts';
import {decodeText} from '../../extractors/decode-text.ts';
import {loadPage, visibleText} from '../load-page.ts';
import {kindOf} from '../reader/document-kind.ts';
import {readArticle} from '../reader/read-article.ts';

/** For each quote, whether the page still has its words, in its text or its markup. */
export async function pageSays(reply: HttpReply, quotes: readonly string[]): Promise<boolean[]> {
  const texts =
    kindOf(reply) === 'html'
      ? [visibleText(loadPage(reply)), decodeText(reply.body).text]
      : [(await readArticle(reply)).text];
  const words = texts.map(text => ` ${foldWords(text)} `);
  return quotes.map(quote => words.some(text => text.includes(` ${foldWords(quote)} `)));
}
