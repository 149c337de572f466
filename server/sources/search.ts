import type {Interpretation} from '../../connectors/connector.ts';
import type {ConversationResult} from '../../connectors/http/converse.ts';
import {queryText} from '../../connectors/providers/shared/query-text.ts';
import {CATALOGUE, type ConnectorId} from '../../zero-schema/catalogue.ts';
import {isWebUrl, urlKey} from '../../zero-schema/core/links/url-key.ts';
import {Refusal} from '../../zero-schema/core/verbs/refusal.ts';
import {getRow, patchRow} from '../../zero-schema/core/verbs/rows.ts';
import {SETUP_WORDS, setupNeed} from '../../zero-schema/enrich/fires/readiness.ts';
import type {Sheet} from '../../zero-schema/schema.ts';
import {getSheet} from '../../zero-schema/sheets/records/lookups.ts';
import {getSource, openPool, pickSources} from '../../zero-schema/sources/lookups.ts';
import type {Provider} from '../../zero-schema/sources/model.ts';
import {fieldText, type Source} from '../../zero-schema/sources/source.ts';
import {promoteResult, searchSources} from '../../zero-schema/sources/verbs.ts';
import {inTransaction} from '../core/database/transaction.ts';
import {defineTask, enqueue, PRIORITY} from '../core/jobs/task.ts';
import {implement, type ServerScope} from '../core/verbs/handler.ts';
import {getAccess, getSetup} from '../enrich/connectors/accounts.ts';
import {withoutRequests} from '../enrich/requests/send.ts';
import {askService, closeFire, markSent, openFire} from './gate-fires.ts';
import {addCandidates} from './intake.ts';
import {lockPool, type PoolWork} from './reflect.ts';
import {rejectionFlags} from './rejections.ts';

export const NOT_RESENT: Interpretation = {
  outcome: 'error',
  cause: 'unknown-fate',
  reason: 'Winnow stopped while this paid request was out, so it may have been charged. It was not sent again.',
  items: [],
};

type SearchRef = {sheetId: string; searchId: string; fireId: string};

async function storeResults(work: PoolWork, {searchId, fireId}: SearchRef, result: ConversationResult): Promise<void> {
  const {items, reason, advice, notes = []} = result.interpretation;
  const flags = await rejectionFlags(work.sql, work.actor.workspaceId);
  const candidates = items.map(({url, title, excerpt = '', details}) => ({
    url,
    title,
    snippet: excerpt,
    engines: Array.isArray(details?.engines) ? details.engines.map(String) : [],
    flag: flags.get(urlKey(url)) ?? null,
  }));
  const outcome = [reason, advice].filter(Boolean).join(' ');
  await closeFire(work, fireId, result);
  await work.tx.mutate.sourceSearches.update({id: searchId, candidates, outcome, warnings: notes});
}

export const runSearch = defineTask<SearchRef>({
  name: 'search-sources',
  async run(ref, attempt) {
    const {services, signal} = attempt;
    const begun = await inTransaction(services, async unlocked => {
      const work = await lockPool(unlocked, ref.sheetId);
      const fire = work && (await getRow(work, 'fires', ref.fireId, 'fire'));
      if (!work || !fire || fire.finishedAt) return undefined;
      if (await markSent(work.sql, fire)) return {fire, sheet: await getSheet(work, ref.sheetId)};
      return void (await storeResults(work, ref, withoutRequests(NOT_RESENT)));
    });
    if (!begun) return;
    const result = await askService(attempt, begun.sheet, begun.fire.connector, begun.fire.input.params, ref.fireId);
    signal.throwIfAborted();
    await inTransaction(services, async unlocked => {
      const work = await lockPool(unlocked, ref.sheetId);
      if (work) await storeResults(work, ref, result);
    });
  },
});

async function refuseUnready(scope: ServerScope, sheet: Sheet, provider: ConnectorId): Promise<void> {
  const setup = await getSetup(scope, sheet);
  const {label} = CATALOGUE[provider];
  if (sheet.isSample && !setup.provisions.sample.includes(provider)) {
    throw new Refusal('invalid', `${label} cannot search the sample web. Use SearXNG here.`);
  }
  const need = setupNeed(provider, setup);
  if (need)
    throw new Refusal('invalid', `${label} ${SETUP_WORDS[need].sentence}. An owner can add it under Connectors.`);
}

function queryFor(provider: Provider, typed: string, from: Source | undefined): string {
  if (provider === 'wayback') {
    const address = typed.trim() || from?.url || '';
    if (isWebUrl(address)) return address;
    throw new Refusal('invalid', 'The Wayback Machine needs a source or a web address.');
  }
  if (typed.trim()) return typed;
  // What was wanted is the page that was claimed, not the one that stands at its address.
  const title = from && (fieldText(from.record, 'claimed') || fieldText(from.record, 'title'));
  if (title) return queryText(provider, title);
  throw new Refusal(
    'invalid',
    from ? 'This source has no title. Type what to search for.' : 'Type what to search for.',
  );
}

export const searchHandlers = [
  implement(searchSources, async (scope, {sheetId, recordId, provider, query: typed = '', engines}) => {
    const {tx, sql, actor} = scope;
    const {sheet} = await openPool(scope, sheetId);
    const [from] = await pickSources(scope, sheetId, recordId ? [recordId] : []);
    const query = queryFor(provider, typed, from);
    if (engines.length > 0 && provider !== 'searxng')
      throw new Refusal('invalid', 'Only SearXNG has engines to choose.');
    await refuseUnready(scope, sheet, provider);
    const params: Record<string, string> = provider === 'wayback' ? {url: query} : {query, engines: engines.join(',')};
    const fire = {recordId: null, stepId: 'search', connector: provider, params, requestedBy: actor.userId} as const;
    const [searchId, fireId] = [scope.newId(), await openFire(sql, sheet, fire)];
    await tx.mutate.sourceSearches.insert({
      id: searchId,
      workspaceId: actor.workspaceId,
      sheetId,
      kind: 'search',
      fromId: recordId,
      query,
      provider,
      engines,
      instance: URL.parse((await getAccess(scope, sheet, provider)).baseUrl)?.origin,
      fireId,
      candidates: [],
      picks: [],
      warnings: [],
      notes: '',
      status: 'open',
      createdAt: scope.now,
    });
    await enqueue(sql, runSearch, {sheetId, searchId, fireId}, {priority: PRIORITY.click});
    scope.journal.summary = `searched ${CATALOGUE[provider].label} for “${query.slice(0, 80).toWellFormed()}”`;
    return {searchId};
  }),

  implement(promoteResult, async (scope, {searchId, url}) => {
    const {sheet} = await openPool(scope, (await getRow(scope, 'sourceSearches', searchId, 'search')).sheetId);
    const search = await getRow(scope, 'sourceSearches', searchId, 'search');
    const result = search.candidates.find(candidate => urlKey(candidate.url) === urlKey(url));
    if (!result || search.kind !== 'search') throw new Refusal('not-found', 'That address is not among the results.');
    const {provider, query, fromId, picks} = search;
    // An archived copy is claimed to be the source that it stands in for.
    const original = provider === 'wayback' && fromId ? await getSource(scope, fromId) : undefined;
    const title = provider === 'wayback' ? (original ? fieldText(original.record, 'claimed') : '') : result.title;
    const ways = [{searchId, tool: provider, query, detail: result.engines.join(', ')}];
    const intake = await addCandidates(scope, sheet.id, [{url: result.url, title, origin: provider, ways}]);
    if (!picks.includes(result.url)) await patchRow(scope, 'sourceSearches', search, {picks: [...picks, result.url]});
    scope.journal.summary = `added “${result.title}” from a search`;
    return intake;
  }),
];
