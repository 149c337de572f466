import {posix} from 'node:path';
import {z} from 'zod';
import {zodSentence, zodWords} from '../../../connectors/zod-words.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {readDocument, readTextUnder} from './document.ts';
import {IndexFront, SearchFront, SourceFront} from './front-matter.ts';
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

function open<Front>(files: Files, path: string, schema: z.ZodType<Front>): {front: Front; body: string} {
  try {
    const bytes = files.get(path);
    if (!bytes) throw new Error('It is missing.');
    if (bytes.includes(0)) throw new Error('It is not UTF-8 text.');
    const {front, body} = readDocument(bytes);
    return {front: schema.parse(front, {error: zodWords}), body};
  } catch (error) {
    const why =
      error instanceof z.ZodError
        ? zodSentence(error, 'Its front matter')
        : error instanceof Error
          ? error.message
          : error;
    throw new Refusal('invalid', `${path} cannot be read. ${why}`);
  }
}

function readSearch(files: Files, path: string): SavedSearch {
  const {front, body} = open(files, path, SearchFront);
  const {kind, provider, engines, status, outcome, warnings, picks, candidates} = front;
  const exhibitPath = posix.join(posix.dirname(path), EXHIBIT_FILE);
  const exhibit = files.has(exhibitPath) ? open(files, exhibitPath, z.unknown()).body : null;
  return {
    ...{kind, provider, engines, status, outcome, warnings, picks, candidates},
    id: front.search_id,
    query: front.search_query,
    createdAt: front.searched_at,
    instance: front.searxng_instance,
    from: front.launched_from,
    notes: readTextUnder(body, HEADINGS.notes),
    exhibit: exhibit && readTextUnder(exhibit, HEADINGS.exhibit),
  };
}

function readSource(files: Files, path: string): SavedSource {
  const {front, body} = open(files, path, SourceFront);
  const {url, title, publisher, sections, sensitivity, note} = front;
  const pdfPath = front.asset_path && posix.join(posix.dirname(path), front.asset_path);
  if (pdfPath && !files.has(pdfPath))
    throw new Refusal('invalid', `${path} names ${front.asset_path}, which is missing.`);
  return {
    ...front.winnow,
    lineage: front.source_id,
    fields: {
      url,
      title,
      publisher,
      sections,
      sensitivity,
      note,
      claimed: front.claimed_title,
      published: front.published_at,
    },
    origin: front.source,
    ways: front.found_by,
    body: body.split(`\n${HEADINGS.text}\n`)[0]?.trim() ?? '',
    text: readTextUnder(body, HEADINGS.text),
    pdf: (pdfPath && files.get(pdfPath)) || null,
  };
}

/** Reads an export, whether it was zipped as it is or inside a folder. */
export function readFiles(files: Files): Snapshot {
  // Zipping on a Mac adds a hidden twin of each file.
  const all = [...files.keys()].filter(path => !posix.basename(path).startsWith('.'));
  const indexes = all.filter(path => posix.basename(path) === INDEX_FILE);
  const [indexPath] = indexes;
  if (!indexPath) throw new Refusal('invalid', `This is not the export of a source pool: it has no ${INDEX_FILE}.`);
  if (indexes.length > 1) throw new Refusal('invalid', `This holds ${indexes.length} exports. Import one at a time.`);

  const {front, body} = open(files, indexPath, IndexFront);
  const missing = front.sources.find(({file}) => !files.has(posix.join(posix.dirname(indexPath), file ?? '')));
  if (missing) {
    throw new Refusal(
      'invalid',
      `${INDEX_FILE} lists ${missing.url}, but its file is missing: ${missing.file ?? 'none is named'}.`,
    );
  }
  const isSource = (path: string): boolean =>
    path.endsWith('.md') && posix.basename(posix.dirname(path)) === RESULTS_FOLDER;
  return {
    name: front.name,
    isSample: front.sample,
    createdAt: front.date_curated_initial,
    curators: front.curated_by,
    sections: front.sections,
    reader: front.reader,
    howBuilt: readTextUnder(body, HEADINGS.howBuilt, HEADINGS.rejected),
    gaps: readTextUnder(body, HEADINGS.gaps),
    searches: all
      .filter(path => posix.basename(path) === SEARCH_FILE)
      .map(path => readSearch(files, path))
      .sort((a, b) => a.createdAt - b.createdAt),
    sources: all
      .filter(isSource)
      .map(path => readSource(files, path))
      .sort((a, b) => a.position - b.position),
  };
}
