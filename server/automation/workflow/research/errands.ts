import {z} from 'zod';
import {hitsOf, type TrialRun} from '../../../../zero-schema/automation/workflow/research.ts';
import {type ConnectorId, isConnectorId} from '../../../../zero-schema/catalogue.ts';
import {isWebUrl} from '../../../../zero-schema/core/links/url-key.ts';
import {openingOf, passagesOn, readSource, searchWeb} from './look-up.ts';
import type {Notebook} from './notebook.ts';

const MOST_OF_EACH = 3;
const PASSAGES = 3;

/** What a model may ask for between its answers, besides read verbs. */
export const Errands = z.object({
  searches: z.array(z.string()).describe('Web searches. The best hits are read for you'),
  pages: z.array(z.string()).describe('Addresses to read, from a search or from the sheet'),
  trials: z.array(z.object({packKey: z.string(), connector: z.string(), template: z.string()})),
});

/** A reviewer's research, with the kind of trial that it runs. */
export type Inquiry = {
  notebook: Notebook;
  trial(packKey: string, connector: ConnectorId, template: string): Promise<TrialRun | string>;
};

async function excerptOf(notebook: Notebook, url: string, subject: string): Promise<string[]> {
  const passages = await passagesOn(notebook, url, subject);
  return passages.length > 0 ? passages.slice(0, PASSAGES) : openingOf(notebook, url);
}

/** Only an address from a search or from `ofSheet` is read, so that a made-up one cannot carry the sheet's data out. */
export async function runErrands(
  {notebook, trial}: Inquiry,
  {searches, pages, trials}: z.infer<typeof Errands>,
  ofSheet: string,
): Promise<object[]> {
  const {question} = notebook.page;
  const results: object[] = [];
  for (const query of searches.slice(0, MOST_OF_EACH)) {
    const search = await searchWeb(notebook, query.slice(0, 300).toWellFormed());
    if (typeof search === 'string') results.push({query, refused: search});
    else
      for (const hit of search.hits)
        results.push({query, ...hit, passages: await excerptOf(notebook, hit.url, `${query} ${question}`)});
  }
  for (const url of pages.slice(0, MOST_OF_EACH)) {
    const shown = ofSheet + JSON.stringify(notebook.page.searches.map(({hits}) => hits));
    const isKnown = isWebUrl(url) && shown.includes(url.replace(/^https?:\/\/|\/$/g, ''));
    const refused =
      notebook.held ??
      (isKnown
        ? !(await readSource(notebook, url)).source && 'It could not be read.'
        : 'Only an address from a search or from the sheet is read.');
    results.push(refused ? {url, refused} : {url, passages: await excerptOf(notebook, url, question)});
  }
  for (const asked of trials.slice(0, MOST_OF_EACH)) {
    const {packKey, connector, template} = asked;
    const run = isConnectorId(connector) ? await trial(packKey, connector, template) : 'There is no such connector.';
    results.push(typeof run === 'string' ? {...asked, refused: run} : {...asked, hits: hitsOf(run), rows: run.rows});
  }
  return results;
}
