import * as v from 'valibot';
import {Id, Name, Text} from '../core/verbs/args.ts';
import {getRow, patchRow} from '../core/verbs/rows.ts';
import {defineVerb, returns} from '../core/verbs/verb.ts';
import {Document, SourceIds} from './args.ts';
import {openPool} from './lookups.ts';
import {PROVIDERS} from './model.ts';

export type Intake = {
  sheetId: string;
  added: number;
  /** Already in the pool. Each now also has this way of being found. */
  merged: number;
  /** Rejected before. */
  flagged: number;
  warnings: string[];
};

/** Without a pool's id, a new pool is made under this name. */
const Destination = {sheetId: v.optional(Id), name: v.optional(Name)};

/** An upload's encoding is guessed unless it is given. */
const Sent = {text: v.optional(Document), uploadId: v.optional(Id), encoding: v.optional(Name)};

export const importSources = defineVerb({
  name: 'source.import',
  description:
    'Adds the citations of a Perplexity answer (Markdown or JSON), any Markdown with links, a URL list or a CSV to a ' +
    'source pool as candidates, and checks them. Give the text or an upload. Without sheetId it makes a new pool.',
  role: 'editor',
  effect: 'run',
  args: v.object({...Destination, ...Sent}),
  returns: returns<Intake>(),
});

export const importItems = defineVerb({
  name: 'source.import_items',
  description: "Sends a list's accepted items, of all records or of one, to a source pool as candidates.",
  role: 'editor',
  effect: 'run',
  args: v.object({...Destination, fromSheetId: Id, recordId: v.optional(Id)}),
  returns: returns<Intake>(),
});

export const createSamplePool = defineVerb({
  name: 'source.create_sample',
  description: 'Makes a source pool on the sample web, from the given text or upload, or from the sample’s own.',
  role: 'editor',
  effect: 'run',
  args: v.object({name: v.optional(Name), ...Sent}),
  returns: returns<Intake>(),
});

export const sampleAnswer = defineVerb({
  name: 'source.sample_answer',
  description: 'Gives an invented AI answer whose citations are on the sample web.',
  role: 'viewer',
  effect: 'read',
  args: v.object({}),
  returns: returns<{text: string}>(),
});

export const restorePool = defineVerb({
  name: 'source.restore',
  description:
    'Makes a source pool from an uploaded zip that a pool’s export wrote. With `sample`, it uses only the sample web.',
  role: 'editor',
  effect: 'run',
  args: v.object({uploadId: Id, name: v.optional(Name), sample: v.optional(v.boolean())}),
  returns: returns<Intake>(),
});

export const validateSources = defineVerb({
  name: 'source.validate',
  description: 'Runs the verdict ladder on some sources or, without ids, on all that are unchecked or stale.',
  role: 'editor',
  effect: 'run',
  args: v.object({sheetId: Id, recordIds: v.optional(SourceIds)}),
  returns: returns<{queued: number}>(),
});

export const searchSources = defineVerb({
  name: 'source.search',
  description:
    'Searches for a term, or for a source’s title. The provider "wayback" looks for an archived copy of the source. ' +
    'The results arrive in the background: read them with source.list.',
  role: 'editor',
  effect: 'run',
  args: v.object({
    sheetId: Id,
    recordId: v.optional(Id),
    query: v.optional(v.pipe(Text, v.maxLength(2000, 'is longer than 2,000 characters'))),
    provider: v.optional(v.picklist(PROVIDERS), 'searxng'),
    /** For SearXNG. Empty means the instance's own choice. */
    engines: v.optional(v.pipe(v.array(Name), v.maxLength(30)), []),
  }),
  returns: returns<{searchId: string}>(),
});

export const promoteResult = defineVerb({
  name: 'source.promote_result',
  description: 'Adds one result of a search to the pool as a candidate, and checks it.',
  role: 'editor',
  effect: 'run',
  args: v.object({searchId: Id, url: Text}),
  returns: returns<Intake>(),
});

export const noteSearch = defineVerb({
  name: 'source.note_search',
  description: 'Sets the notes of a search, or marks it as open or exhausted.',
  role: 'editor',
  effect: 'edit',
  args: v.object({searchId: Id, notes: v.optional(Text), status: v.optional(v.picklist(['open', 'exhausted']))}),
  async run(scope, {searchId, notes, status}) {
    await openPool(scope, (await getRow(scope, 'sourceSearches', searchId, 'search')).sheetId);
    const search = await getRow(scope, 'sourceSearches', searchId, 'search');
    await patchRow(scope, 'sourceSearches', search, {notes: notes ?? search.notes, status: status ?? search.status});
    scope.journal.summary = 'annotated a search';
  },
});
