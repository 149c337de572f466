import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import type {HttpReply} from '../../connector.ts';
import {replyText} from '../../http/decode.ts';
import {storable} from '../../http/raw-text.ts';
import {clip, loadPage, type Page, squash} from '../load-page.ts';
import {type Article, countWords, DESCRIPTION_LENGTH, UnreadableError} from './article.ts';
import {dateline} from './dates.ts';
import {kindOf} from './document-kind.ts';
import {readHtml} from './html.ts';

type Body = Pick<HttpReply, 'url' | 'headers' | 'body'>;
type Parts = Pick<Article, 'title' | 'text'> & Partial<Pick<Article, 'publisher' | 'publishedAt' | 'description'>>;

/**
 * The article in a page, a PDF or plain text. Throws an UnreadableError for anything else.
 * A caller that has already loaded the page can pass it.
 */
export async function readArticle(reply: Body, page?: Page): Promise<Article> {
  const kind = kindOf(reply);
  if (!kind) throw new UnreadableError(`This is ${reply.headers['content-type']}, not a page, a PDF or text.`);
  const parts = await readParts(kind, reply, page);
  const text = storable(parts.text);
  return {
    kind,
    title: storable(parts.title),
    text,
    publisher: storable(parts.publisher || shortUrl(new URL(reply.url).origin)),
    publishedAt: parts.publishedAt ?? (kind === 'html' ? null : dateline(text.split('\n', 12))),
    description: clip(storable(parts.description || squash(text.slice(0, 1000))), DESCRIPTION_LENGTH),
    words: countWords(text),
  };
}

async function readParts(kind: Article['kind'], reply: Body, page?: Page): Promise<Parts> {
  if (kind === 'html') return readHtml(page ?? loadPage(reply));
  if (kind === 'pdf') return (await import('./pdf.ts')).readPdf(reply.body);
  const paragraphs = replyText(reply)
    .split(/\n\s*\n/)
    .map(squash)
    .filter(Boolean);
  return {title: clip(paragraphs[0]?.replace(/^#+ /, '') ?? '', 120), text: paragraphs.join('\n\n')};
}
