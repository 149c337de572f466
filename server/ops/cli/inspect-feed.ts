import {readFile} from 'node:fs/promises';
import {readFeed} from '../../../connectors/providers/feed/read-feed.ts';
import {toItem} from '../../../connectors/providers/shared/hits.ts';
import {parseWebsite} from '../../../zero-schema/core/links/website.ts';

type FeedItem = {url: string; title: string; publishedAt: string | null; publisher: string | null; dateText: unknown};

export async function inspectFeed(
  file: string,
  options: {url: string},
): Promise<{items: FeedItem[]; warnings: string[]}> {
  const address = parseWebsite(options.url);
  if (address.kind !== 'address') throw new Error(`--url must be a web address, not "${options.url}".`);
  const hits = readFeed({url: address.url, headers: {}, body: await readFile(file)}, new Date());
  if (!hits) throw new Error(`${file} is not a readable RSS, Atom, RDF or JSON feed.`);
  const items = hits
    .flatMap(hit => toItem(hit) ?? [])
    .map(({url, title, publishedAt = null, publisher = null, details}) => ({
      url,
      title,
      publishedAt,
      publisher,
      dateText: details?.dateText ?? null,
    }));
  const lost = hits.length - items.length;
  return {items, warnings: lost ? [`Entries left out for having no web address: ${lost}.`] : []};
}
