import {readFile} from 'node:fs/promises';
import type {Fact} from '../../../connectors/extractors/facts/fact.ts';
import {readerOf} from '../../../connectors/extractors/facts/read-facts.ts';
import {sectionLinks} from '../../../connectors/extractors/facts/section-links.ts';
import {SECTIONS} from '../../../connectors/extractors/facts/sections.ts';
import {loadPage} from '../../../connectors/pages/load-page.ts';
import {parseWebsite} from '../../../zero-schema/core/links/website.ts';

import {FIELD_KEYS, FIELDS} from '../../../zero-schema/sheets/fields/fields.ts';

type PageFacts = {facts: (Fact & {field: string})[]; pages: Record<string, string>};

/** What the site connector reads from one saved page, and the pages that it would go on to. */
export async function inspectFacts(
  file: string,
  {url, name = '', country}: {url: string; name?: string; country?: string},
): Promise<PageFacts> {
  const website = parseWebsite(url);
  const address = website.kind === 'address' ? website.url : URL.parse(url)?.href;
  if (!address) throw new Error(`--url needs the page's web address, not “${url}”.`);
  const page = loadPage({url: address, headers: {}, body: await readFile(file)});
  const facts = FIELD_KEYS.flatMap(field => {
    const {reads} = FIELDS[field];
    return reads.by === 'fact' ? readerOf(reads)(page, {name, country}).map(fact => ({field, ...fact})) : [];
  });
  const pages = SECTIONS.flatMap(section =>
    sectionLinks(page, section, name)
      .slice(0, 1)
      .map(({value}) => [section, value]),
  );
  return {facts, pages: Object.fromEntries(pages)};
}
