import {SOURCE_PAGES} from '../../../connectors/sample/ground-truth.ts';
import {urlKey} from '../../../zero-schema/core/links/url-key.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {getSources} from '../../../zero-schema/sources/lookups.ts';
import {createSamplePool, readCorpus} from '../../../zero-schema/sources/verbs.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import {type Person, type startApp, until} from '../../testing/app.ts';

type App = Awaited<ReturnType<typeof startApp>>;
type Page = keyof typeof SOURCE_PAGES;

export const listOf = (...pages: Page[]) =>
  pages.map(page => `- [${SOURCE_PAGES[page].title}](${SOURCE_PAGES[page].url})`).join('\n');

/** Ways to look at a pool. It waits until the pool's checks and fetches have ended. */
export async function watchPool({services, db}: App, person: Person, sheetId: string) {
  const all = () => inTransaction(services, ({tx}) => getSources({tx, actor: person.actor}, sheetId));
  const settled = () =>
    until(async () => {
      const sources = await all();
      return sources.some(({gate}) => gate.checking || gate.fetching) ? undefined : sources;
    });
  async function get(page: Page | `http${string}`) {
    const key = urlKey(page in SOURCE_PAGES ? SOURCE_PAGES[page as Page].url : page);
    const source = (await settled()).find(each => each.key === key);
    if (!source) throw new Error(`The pool has no ${page}.`);
    return source;
  }
  await settled();
  return {
    sheetId,
    settled,
    get,
    id: async (page: Page | `http${string}`) => (await get(page)).id,
    corpus: async (audience: 'internal' | 'external' = 'internal', section?: string) =>
      (await person.call(readCorpus, {sheetId, audience, section})).blocks.map(block => block.title),
    searched: ({searchId}: {searchId: string}) =>
      until(() => db.run(zql.sourceSearches.where('id', searchId).where('outcome', 'IS NOT', null).one())),
  };
}

export async function samplePool(app: App, person: Person, text?: string) {
  const intake = await person.call(createSamplePool, {text});
  return {intake, ...(await watchPool(app, person, intake.sheetId))};
}
