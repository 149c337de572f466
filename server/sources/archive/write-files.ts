import {urlKey} from '../../../zero-schema/core/links/url-key.ts';
import {placesOf, type SectionRank} from '../../../zero-schema/sources/ranking.ts';
import {inCorpus, type Source} from '../../../zero-schema/sources/source.ts';
import {rankCorpus} from '../corpus.ts';
import {isoTime} from '../describe.ts';
import {escapeLine, markdownLink} from '../markdown-text.ts';
import {asSource} from './as-source.ts';
import {textUnder, writeDocument} from './document.ts';
import {pathDealer, slugOf} from './names.ts';
import {
  EXHIBIT_FILE,
  type Files,
  HEADINGS,
  INDEX_FILE,
  RESULTS_FOLDER,
  type SavedSearch,
  type SavedSource,
  SEARCH_FILE,
  type Snapshot,
} from './snapshot.ts';
import {type Edition, writeIndex} from './write-index.ts';

const SEAL = 'Sealed exhibit. An AI wrote this. It is not a source, and nothing in it may be cited.';

/** The citable corpus alone. Searches, exhibits and notes go too, since any of them can name what was left out. */
function forOutsiders(snapshot: Snapshot): Snapshot {
  const citable = new Set(rankCorpus(snapshot.sources.map(asSource), 'external').map(({source}) => source.id));
  const unsigned = <Said extends object>(said: Said | null): Said | null => said && {...said, note: '', by: null};
  const sources = snapshot.sources
    .filter(({lineage}) => citable.has(lineage))
    .map(saved => ({
      ...saved,
      fields: {...saved.fields, note: ''},
      others: [],
      ways: [],
      flag: null,
      override: unsigned(saved.override),
      decision: unsigned(saved.decision),
    }));
  return {...snapshot, sources, searches: [], curators: [], howBuilt: '', gaps: ''};
}

function writeSearch(search: SavedSearch, slug: string, sources: Source[]): Uint8Array {
  const {query, candidates, picks} = search;
  const picked = new Set(picks.map(urlKey));
  const front = {
    search_query: query,
    slug,
    searched_at: isoTime(search.createdAt),
    kind: search.kind,
    provider: search.provider,
    engines: search.engines,
    searxng_instance: search.instance,
    result_count: candidates.length,
    promoted_count: sources.filter(source => inCorpus(source) && picked.has(source.key)).length,
    status: search.status,
    search_id: search.id,
    launched_from: search.from,
    outcome: search.outcome,
    warnings: search.warnings,
    picks,
    candidates,
  };
  const lines = candidates.map(({url, title, engines, snippet, flag}) => {
    const words = [picked.has(urlKey(url)) && 'picked', flag, engines.join(' '), snippet].filter(Boolean).join(', ');
    return `- ${markdownLink(title, url)}${words && ` — ${escapeLine(words)}`}`;
  });
  const title = `# ${search.kind === 'search' ? 'Search' : 'Import'}: ${escapeLine(query)}`;
  return writeDocument(front, [title, '## Raw candidates', lines.join('\n'), textUnder(HEADINGS.notes, search.notes)]);
}

function writeSource(saved: SavedSource, source: Source, places: SectionRank[], assetPath: string | null): Uint8Array {
  const {fields, ways, position, typed, others, ranks, flag, ruling, override, decision, fetched} = saved;
  const fetchedAt = source.fetched?.at ?? source.ruling?.at;
  const front = {
    source_id: saved.lineage,
    cite: source.citeId,
    title: fields.title,
    claimed_title: fields.claimed,
    url: fields.url,
    normalized_url: source.key,
    publisher: fields.publisher,
    source: saved.origin,
    search_query: ways[0]?.query ?? null,
    engine: ways[0]?.tool === 'searxng' ? ways[0].detail : null,
    found_by: ways,
    verdict: source.verdict,
    reason: source.reason,
    confidence: source.ruling?.confidence ?? null,
    sections: fields.sections,
    ranks: places,
    status: source.status === 'candidate' ? 'relevant' : source.status,
    sensitivity: fields.sensitivity,
    fetched_at: fetchedAt === undefined ? null : isoTime(fetchedAt),
    published_at: fields.published || null,
    description: source.ruling?.description ?? '',
    excerpt: source.ruling?.excerpt ?? '',
    content_pulled: saved.text !== '',
    asset_path: assetPath,
    note: fields.note,
    // The verdict, status and ranks above are for readers. An import takes them from here.
    winnow: {position, typed, others, ranks, flag, ruling, override, decision, fetched},
  };
  return writeDocument(front, [saved.body, saved.text && textUnder(HEADINGS.text, saved.text)].filter(Boolean));
}

/** A folder for each search or import. A source is written once, in the folder that first found it. */
export function writeFiles(whole: Snapshot, edition: Edition): Files {
  const snapshot = edition.audience === 'external' ? forOutsiders(whole) : whole;
  const sources = snapshot.sources.map(asSource);
  const places = placesOf(sources);
  const files: Files = new Map();
  const deal = pathDealer();
  const dated = (time: number, slug: string): string => deal(`${isoTime(time).slice(0, 10)}_${slug}`);

  const folders = new Map<string | null, string>();
  for (const search of snapshot.searches) {
    const folder = dated(search.createdAt, slugOf(search.query, search.kind));
    folders.set(search.id, folder);
    files.set(`${folder}/${SEARCH_FILE}`, writeSearch(search, folder.replace(/^.*?_/, ''), sources));
    if (search.exhibit === null) continue;
    const blocks = [`> ${SEAL}`, textUnder(HEADINGS.exhibit, search.exhibit)];
    files.set(`${folder}/${EXHIBIT_FILE}`, writeDocument({exhibit: 'ai-take', citable: false}, blocks));
  }

  const rest = dated(snapshot.createdAt, edition.audience === 'external' ? 'corpus' : 'added-by-hand');
  const paths = new Map<string, string>();
  for (const saved of snapshot.sources) {
    const source = asSource(saved);
    const folder = saved.ways.map(({searchId}) => folders.get(searchId)).find(Boolean) ?? rest;
    const path = deal(`${folder}/${RESULTS_FOLDER}/${slugOf(source.label, 'source')}`);
    const asset = saved.pdf && `${path.split('/').at(-1)}.pdf`;
    paths.set(source.id, `${path}.md`);
    files.set(`${path}.md`, writeSource(saved, source, places.get(source.id) ?? [], asset));
    if (saved.pdf) files.set(`${path}.pdf`, saved.pdf);
  }
  return files.set(INDEX_FILE, writeIndex(snapshot, sources, paths, edition));
}
