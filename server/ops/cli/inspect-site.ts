import {readFile} from 'node:fs/promises';
import {loadPage} from '../../../connectors/pages/load-page.ts';
import {MOST_OFFERED} from '../../../connectors/providers/site/find-news-page.ts';
import {type SiteFacts, siteFacts} from '../../../connectors/providers/site/homepage.ts';
import {type Candidate, indexCandidates} from '../../../connectors/providers/site/index-candidates.ts';
import {parseWebsite} from '../../../zero-schema/core/links/website.ts';

/** What the site connector reads from a saved homepage, before it opens any other page. */
export async function inspectSite(
  file: string,
  {url, name = ''}: {url: string; name?: string},
): Promise<SiteFacts & {indexes: Candidate[]}> {
  const website = parseWebsite(url);
  if (website.kind !== 'address') throw new Error(`--url needs the page's web address, not “${url}”.`);
  const page = loadPage({url: website.url, headers: {}, body: await readFile(file)});
  return {indexes: indexCandidates(page, name).slice(0, MOST_OFFERED), ...siteFacts(page, name)};
}
