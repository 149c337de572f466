import {passagesOf, searchPassages} from '../../../../connectors/extractors/passages.ts';
import {queryText} from '../../../../connectors/providers/shared/query-text.ts';
import type {Fact, ResearchSource, Search} from '../../../../zero-schema/automation/workflow/research.ts';
import {CATALOGUE, type ConnectorId} from '../../../../zero-schema/catalogue.ts';
import {urlKey} from '../../../../zero-schema/core/links/url-key.ts';
import {setupNeed} from '../../../../zero-schema/enrich/fires/readiness.ts';
import {getAccess} from '../../../enrich/connectors/accounts.ts';
import {readPage} from '../../../enrich/pages/read-page.ts';
import {askConnector} from '../../../enrich/requests/send.ts';
import {quoteFinder} from '../../../sources/quotes.ts';
import {within} from '../turn.ts';
import {errandOf, type Notebook, note, whyNot, write} from './notebook.ts';

/** Those that search the whole web, cheapest first. */
export const WEB_SEARCHES: readonly ConnectorId[] = ['searxng', 'serpapi', 'brave', 'tavily', 'valyu'];

const HITS_KEPT = 8;
const HITS_READ = 3;
const MOST_SOURCES = 24;
const LONGEST_TEXT = 200_000;
const LEAST_COVERAGE = 0.3;
const LEAST_QUOTE = 12;

async function textOf({turn, page}: Notebook, url: string): Promise<string> {
  const source = page.sources.find(each => urlKey(each.url) === urlKey(url));
  const [stored] = await turn.services.sql<{text: string}[]>`
    select text from pulse_pages where research_id = ${page.id} and url = ${source?.url ?? ''}`;
  return stored?.text ?? '';
}

/** Reads a page and, if it is readable, saves it as a dated source. */
export async function readSource(
  notebook: Notebook,
  url: string,
): Promise<{source?: ResearchSource; isDead?: boolean}> {
  const {turn, outline} = notebook;
  const known = notebook.page.sources.find(each => urlKey(each.url) === urlKey(url));
  if (known) return {source: known};
  const request = {url, purpose: 'research', isSample: outline.sheet.isSample};
  const {judgement, snapshotId} = await readPage(turn, errandOf(notebook), request);
  turn.signal.throwIfAborted();
  const {verdict, title, publishedAt, text} = judgement;
  const isReadable = verdict === 'verified-accessible' || (verdict === 'thin' && !judgement.isShell);
  if (!isReadable || !snapshotId || notebook.page.sources.length >= MOST_SOURCES) return {isDead: verdict === 'dead'};
  const source = {url, title: title ?? '', readAt: Date.now(), publishedAt};
  await write(notebook, {sources: [...notebook.page.sources, source]});
  await turn.services.sql`
    insert into pulse_pages (research_id, url, snapshot_id, text)
    values (${notebook.page.id}, ${url}, ${snapshotId}, ${text.slice(0, LONGEST_TEXT).toWellFormed()})
    on conflict do nothing`;
  return {source};
}

/** A source's passages on a subject, best first. */
export async function passagesOn(notebook: Notebook, url: string, subject: string): Promise<string[]> {
  const matches = searchPassages(passagesOf(await textOf(notebook, url)), subject);
  return matches.filter(({coverage}) => coverage >= LEAST_COVERAGE).map(({passage}) => passage);
}

export const openingOf = async (notebook: Notebook, url: string): Promise<string[]> =>
  passagesOf(await textOf(notebook, url)).slice(0, 2);

/** Null unless the words stand unbroken in a page that this review has read. */
export async function quotedFact(notebook: Notebook, url: string, quote: string): Promise<Fact | null> {
  const source = notebook.page.sources.find(each => urlKey(each.url) === urlKey(url));
  if (!source || quote.trim().length < LEAST_QUOTE) return null;
  return quoteFinder(await textOf(notebook, url))(quote)?.changes === '' ? {quote, url: source.url} : null;
}

/** Searches the web with the first connector that it may use, and reads the best hits. A string says why it could not. */
export async function searchWeb(notebook: Notebook, query: string): Promise<Search | string> {
  const {turn, outline} = notebook;
  const ask = async (connector: ConnectorId): Promise<Search> => {
    const access = await within(turn, work => getAccess(work, outline.sheet, connector));
    const input = {name: '', website: null, want: 'links', params: {query: queryText(connector, query)}} as const;
    const {interpretation} = await askConnector(turn, errandOf(notebook), {connector, access, input});
    turn.signal.throwIfAborted();
    const {items, cause, reason, credits = 0} = interpretation;
    const hits = items.slice(0, HITS_KEPT).map(({url, title}) => ({url, title}));
    const search = {connector, query, hits, ...(cause && {problem: reason})};
    await write(notebook, {searches: [...notebook.page.searches, search], credits: notebook.page.credits + credits});
    return search;
  };
  let why = 'No search connector is set up.';
  for (const connector of WEB_SEARCHES.filter(each => !setupNeed(each, outline.setup))) {
    const made = notebook.page.searches.find(each => each.query === query && each.connector === connector);
    const step = {id: connector, connector, params: {}, inChain: true};
    const search = made ?? (await whyNot(notebook, step, CATALOGUE[connector].credits)) ?? (await ask(connector));
    if (typeof search === 'string' || search.problem) {
      why = typeof search === 'string' ? search : (search.problem ?? why);
      continue;
    }
    for (const {url} of search.hits.slice(0, HITS_READ)) await readSource(notebook, url);
    return search;
  }
  return why;
}

/** With no model, a question is searched for as it stands, and each page's nearest passage is quoted. */
export async function lookUp(notebook: Notebook): Promise<void> {
  const {question} = notebook.page;
  const search = await searchWeb(notebook, question);
  if (typeof search === 'string') return write(notebook, {note: `The web was not searched. ${search}`});
  const facts: Fact[] = [];
  for (const {url} of notebook.page.sources) {
    const [quote] = await passagesOn(notebook, url, question);
    if (quote && !facts.some(fact => 'quote' in fact && fact.quote === quote)) facts.push({quote, url});
  }
  await note(notebook, {facts: facts.length > 0 ? facts : [{text: 'No page that the search found speaks of it.'}]});
}
