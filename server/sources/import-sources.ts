import {decodeText} from '../../connectors/extractors/decode-text.ts';
import {readSourceList} from '../../connectors/extractors/source-lists/read-source-list.ts';
import {sampleAnswerText} from '../../connectors/extractors/source-lists/sample-answer.ts';
import {
  type ListOrigin as Mention,
  type SourceList,
  SourceListError,
} from '../../connectors/extractors/source-lists/source-list.ts';
import {storable} from '../../connectors/http/raw-text.ts';
import {Refusal} from '../../zero-schema/core/verbs/refusal.ts';
import {parseArgs} from '../../zero-schema/core/verbs/verb.ts';
import {counted} from '../../zero-schema/core/words.ts';
import {getRecord, getSheet} from '../../zero-schema/sheets/records/lookups.ts';
import {Document} from '../../zero-schema/sources/args.ts';
import type {Intake} from '../../zero-schema/sources/intake-verbs.ts';
import {type OpenPool, openPool} from '../../zero-schema/sources/lookups.ts';
import type {Search} from '../../zero-schema/sources/source.ts';
import {createSamplePool, importItems, importSources, sampleAnswer} from '../../zero-schema/sources/verbs.ts';
import {implement, type ServerScope} from '../core/verbs/handler.ts';
import {getUpload} from '../sheets/import/uploads.ts';
import {createPool} from './create-pool.ts';
import {type Arrival, addCandidates, keyOf} from './intake.ts';
import {rejectionFlags} from './rejections.ts';

type Import = Pick<Search, 'query' | 'provider' | 'warnings' | 'exhibit'> & {
  arrivals: (Omit<Arrival, 'ways'> & {details: string[]})[];
};

async function takeImport(scope: ServerScope, {sheet}: OpenPool, {arrivals, ...asked}: Import): Promise<Intake> {
  const {tx, sql, actor} = scope;
  const searchId = scope.newId();
  const flags = await rejectionFlags(sql, actor.workspaceId);
  const intake = await addCandidates(
    scope,
    sheet.id,
    arrivals.map(({details, ...arrival}) => ({
      ...arrival,
      ways: details.map(detail => ({searchId, tool: asked.provider, query: asked.query, detail})),
    })),
  );
  await tx.mutate.sourceSearches.insert({
    ...asked,
    id: searchId,
    workspaceId: actor.workspaceId,
    sheetId: sheet.id,
    kind: 'import',
    engines: [],
    outcome: `${counted(intake.added, 'source')} added, ${intake.merged} already in the pool.`,
    candidates: arrivals.map(({url, title}) => ({
      url,
      title,
      snippet: '',
      engines: [],
      flag: flags.get(keyOf({url})) ?? null,
    })),
    picks: arrivals.map(({url}) => url),
    notes: '',
    status: 'exhausted',
    createdAt: scope.now,
  });
  if (intake.added > 0) await tx.mutate.sourcePools.update({id: sheet.id, awaitsSort: true});
  scope.journal.summary = `imported ${counted(intake.added, 'source')}`;
  return {...intake, warnings: asked.warnings};
}

const mentionWords = ({kind, marker, line}: Mention): string =>
  [kind === 'listed' ? 'listed' : 'cited', marker && `as [${marker}]`, line && `on line ${line}`]
    .filter(Boolean)
    .join(' ');

function readList(text: string): SourceList {
  try {
    // JSON can spell, as escapes, characters that cannot be stored.
    const list = JSON.stringify(readSourceList(text));
    return JSON.parse(list, (_, value) => (typeof value === 'string' ? storable(value) : value));
  } catch (error) {
    throw error instanceof SourceListError ? new Refusal('invalid', error.message) : error;
  }
}

function importOf(text: string, fileName = 'Pasted list'): Import {
  const {format, sources, warnings, exhibit, question} = readList(text);
  if (sources.length === 0) throw new Refusal('invalid', warnings.join(' '));
  const arrivals = sources.map(({url, title, origin, ways}) => ({
    url,
    origin,
    title: title ?? '',
    details: ways.map(mentionWords),
  }));
  return {query: question ?? fileName, provider: format, warnings, exhibit, arrivals};
}

/** The text that was pasted or uploaded, and the file's name. */
async function readSent(
  {sql, actor}: ServerScope,
  {text = '', uploadId, encoding}: {text?: string; uploadId?: string; encoding?: string},
): Promise<{given: string; file?: string}> {
  if (!uploadId) return {given: text};
  if (text) throw new Refusal('invalid', 'Give either text or an upload, not both.');
  const {bytes, fileName} = await getUpload(sql, {workspaceId: actor.workspaceId, uploadId});
  return {given: storable(decodeText(bytes, encoding).text), file: fileName};
}

export const importHandlers = [
  implement(sampleAnswer, async () => ({text: sampleAnswerText()})),

  implement(createSamplePool, async (scope, {name = 'Sample sources', ...sent}) => {
    const {given, file} = await readSent(scope, sent);
    const asked = importOf(file || given ? parseArgs(Document, given) : sampleAnswerText(), file);
    return takeImport(scope, await createPool(scope, name, true), asked);
  }),

  implement(importSources, async (scope, {sheetId, name, ...sent}) => {
    const opened = sheetId ? await openPool(scope, sheetId) : undefined;
    const {given, file} = await readSent(scope, sent);
    if (!given.trim()) {
      if (opened || file) throw new Refusal('invalid', 'There is nothing to import: the text is empty.');
      const {sheet} = await createPool(scope, name ?? 'Sources', false);
      scope.journal.summary = `made the source pool ${sheet.name}`;
      return {sheetId: sheet.id, added: 0, merged: 0, flagged: 0, warnings: []};
    }
    const asked = importOf(parseArgs(Document, given), file);
    return takeImport(scope, opened ?? (await createPool(scope, name ?? asked.query, false)), asked);
  }),

  implement(importItems, async (scope, {sheetId, name, fromSheetId, recordId}) => {
    const {sql} = scope;
    const list = await getSheet(scope, fromSheetId);
    if (recordId) await getRecord(scope, recordId);
    const opened = sheetId ? await openPool(scope, sheetId) : undefined;
    if (opened && opened.sheet.isSample !== list.isSample) {
      throw new Refusal('invalid', 'The sample’s items and real ones cannot share a pool.');
    }
    const items = await sql<{url: string; title: string; connector: string; about: string | null}[]>`
      select i.url, i.title, i.connector, r.cells->>${list.nameColumnId ?? ''} as about
      from findings t join items i on i.id = t.item_id join records r on r.id = t.record_id join fires f on f.id = t.fire_id
      where t.sheet_id = ${list.id} and t.state = 'canonical' and r.archived_at is null
        and f.input->>'want' in ('articles', 'links') ${recordId ? sql`and r.id = ${recordId}` : sql``}
      order by r.position, i.created_at, i.id`;
    if (items.length === 0) throw new Refusal('conflict', 'No Entity Pulse item has been accepted here yet.');
    return takeImport(scope, opened ?? (await createPool(scope, name ?? `Sources from ${list.name}`, list.isSample)), {
      query: list.name,
      provider: 'pulse',
      warnings: [],
      exhibit: null,
      arrivals: items.map(({url, title, connector, about}) => ({
        url,
        title,
        origin: 'pulse',
        details: [`found by ${connector} and accepted for ${about ?? 'an unnamed record'}`],
      })),
    });
  }),
];
