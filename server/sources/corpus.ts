import {counted} from '../../zero-schema/core/words.ts';
import {getPool, getSources} from '../../zero-schema/sources/lookups.ts';
import type {Audience} from '../../zero-schema/sources/model.ts';
import type {CorpusEntry, SearchResultBlock} from '../../zero-schema/sources/output-verbs.ts';
import {placesOf, type SectionRank, serves} from '../../zero-schema/sources/ranking.ts';
import {inCorpus, type Source, sameName} from '../../zero-schema/sources/source.ts';
import {extractChecker} from './extract-handlers.ts';
import {parseExtracts} from './extracts.ts';
import {textsOf} from './fetch-source.ts';
import type {PoolWork} from './reflect.ts';

export type Ranked = {source: Source; ranks: SectionRank[]};

/** The corpus, best first. Ranks are counted among its own sources, so they show nothing of what was left out. */
export function rankCorpus(sources: readonly Source[], audience: Audience, section?: string): Ranked[] {
  const admitted = sources.filter(
    source => inCorpus(source) && (audience === 'internal' || source.sensitivity === 'citable_externally'),
  );
  const distinct = [...Map.groupBy(admitted, ({key}) => key).values()].flatMap(twins => twins.slice(0, 1));
  const places = placesOf(distinct);
  const best = ({ranks}: Ranked): number => Math.min(...ranks.map(({rank}) => rank));
  return distinct
    .filter(source => section === undefined || serves(source, section))
    .map(source => ({
      source,
      ranks: (places.get(source.id) ?? []).filter(place => section === undefined || sameName(place.section, section)),
    }))
    .sort((a, b) => best(a) - best(b));
}

export const CURATORS = 'Curator’s';

/** The paragraphs are the units that a model can cite. A quote that the text lacks is not passed on. */
function contentOf(source: Source, text: string | undefined): string[] {
  const extracts = parseExtracts(source.gate.body).map(extractChecker(text));
  const saved = extracts.filter(({found}) => found !== false).map(({kind, text}) => `${CURATORS} ${kind}: ${text}`);
  const paragraphs = (text ?? source.ruling?.excerpt ?? '').split(/\n\s*\n/).filter(each => each.trim());
  return [...saved, ...(paragraphs.length > 0 ? paragraphs : ['No text could be fetched from this source.'])];
}

/** Why there is nothing to cite, given how many promoted sources were left out as internal. */
export const whyEmpty = (internal: number): string =>
  internal > 0
    ? `${counted(internal, 'source in the corpus is', 'sources in the corpus are')} Internal, as every source is at first. Mark those that outsiders may see as Citable.`
    : 'Add a verified source to the corpus first.';

export type CorpusRequest = {sheetId: string; audience: Audience; section?: string};

export async function loadCorpus(
  work: PoolWork,
  {sheetId, audience, section}: CorpusRequest,
): Promise<{blocks: SearchResultBlock[]; index: CorpusEntry[]; internalLeftOut: number}> {
  await getPool(work, sheetId);
  const all = await getSources(work, sheetId);
  const corpus = rankCorpus(all, audience, section);
  const sources = corpus.map(({source}) => source);
  const texts = await textsOf(work.sql, sources);
  return {
    internalLeftOut: rankCorpus(all, 'internal', section).length - corpus.length,
    blocks: sources.map(source => ({
      type: 'search_result',
      source: source.url,
      title: source.label,
      content: contentOf(source, texts.get(source.id)).map(text => ({type: 'text', text})),
      citations: {enabled: true},
    })),
    index: corpus.map(({source: {citeId, url, label, sensitivity}, ranks}) => ({
      id: citeId,
      url,
      title: label,
      ranks,
      sensitivity,
    })),
  };
}
