import type {Interpretation} from '../../connector.ts';
import {failure, isSuccess, pageCause} from './failure.ts';
import {listed} from './hits.ts';
import {markdownExcerpt} from './markdown-excerpt.ts';

type ReadPage = {
  url?: string;
  /** What the page itself answered. Reading services answer 200 whatever that was. */
  status?: number;
  title?: string;
  description?: string;
  markdown?: string;
  publishedAt?: string;
};

/** One page, as a reading service saw it. The whole text is in the item's `details.text`. */
export function pageText(service: string, page: ReadPage): Interpretation {
  const {url, status = 200, title, description, markdown, publishedAt} = page;
  if (!isSuccess(status) && status !== 304) {
    // The site's throttle is not the service's, so it must not hold up the service's other work.
    const cause = status === 429 ? 'blocked' : pageCause(status);
    return failure(cause, `The page answered ${status} when ${service} asked for it.`);
  }
  if (!markdown?.trim()) {
    return failure('unreadable', `${service} got no text from the page.`, 'Open the page, or try another reader.');
  }
  const excerpt = description || markdownExcerpt(markdown);
  const text = markdown.replaceAll('\0', '').toWellFormed();
  const result = listed(service, [{url, title, excerpt, publishedAt, details: {text}}]);
  return result.outcome === 'found' ? {...result, reason: `${service} read the page.`} : result;
}
