import * as v from 'valibot';
import type {JsonObject} from '../core/json.ts';
import {Id, Name, Text} from '../core/verbs/args.ts';
import {Refusal} from '../core/verbs/refusal.ts';
import {defineVerb, returns} from '../core/verbs/verb.ts';
import {Document, Note} from './args.ts';
import {openPool} from './lookups.ts';
import {AUDIENCES, type DraftProblem, EXTRACT_KINDS, type Extract, type Sensitivity} from './model.ts';
import type {SectionRank} from './ranking.ts';

const Audience = v.optional(v.picklist(AUDIENCES), 'external');
const Attribute = v.optional(v.pipe(Name, v.regex(/^\P{Cc}*$/u, 'must be one line')));

export const addExtract = defineVerb({
  name: 'extract.add',
  description: 'Saves a quote, claim, stat or reference on a source. A quote that its text lacks is flagged.',
  role: 'editor',
  effect: 'edit',
  args: v.object({
    recordId: Id,
    kind: v.picklist(EXTRACT_KINDS),
    text: v.pipe(Note, v.minLength(1, 'cannot be empty')),
    page: Attribute,
    confidence: Attribute,
    metric: Attribute,
    value: Attribute,
    unit: Attribute,
    year: Attribute,
  }),
  returns: returns<CheckedExtract>(),
});

export const removeExtract = defineVerb({
  name: 'extract.remove',
  description: 'Removes one extract from a source.',
  role: 'editor',
  effect: 'edit',
  args: v.object({recordId: Id, extract: Name}),
});

/**
 * `found` is null for anything but a quote, and for a quote whose source has no fetched text.
 * `changes` says what a quote leaves out or puts in. If that holds a negation or a figure, it is not found.
 */
export type CheckedExtract = Extract & {found: boolean | null; changes: string};

export const readSourceText = defineVerb({
  name: 'source.read',
  description: "Gives a source's fetched text, if it has been promoted, and its extracts.",
  role: 'viewer',
  effect: 'read',
  args: v.object({recordId: Id}),
  returns: returns<{text: string | null; extracts: CheckedExtract[]}>(),
});

export const listSources = defineVerb({
  name: 'source.list',
  description:
    'Lists every source of a pool with all its fields, the searches made, and the sections that lack sources.',
  role: 'viewer',
  effect: 'read',
  args: v.object({sheetId: Id}),
  returns: returns<{sources: JsonObject[]; searches: JsonObject[]; gaps: string[]}>(),
});

/** The content block that Anthropic's Messages API takes. It allows no further fields. */
export type SearchResultBlock = {
  type: 'search_result';
  source: string;
  title: string;
  content: {type: 'text'; text: string}[];
  citations: {enabled: true};
};

export type CorpusEntry = {id: string; url: string; title: string; ranks: SectionRank[]; sensitivity: Sensitivity};

export const readCorpus = defineVerb({
  name: 'source.corpus',
  description:
    'Gives the promoted sources of a pool, or of one section, as search_result blocks, best rank first, with an ' +
    'index of their ids and ranks in the same order. Only the internal audience is given internal_only sources.',
  role: 'viewer',
  effect: 'read',
  args: v.object({sheetId: Id, section: v.optional(Name), audience: Audience}),
  returns: returns<{blocks: SearchResultBlock[]; index: CorpusEntry[]; internalLeftOut: number}>(),
});

export type DraftReport = {citations: number; quotations: number; findings: DraftProblem[]};

export const checkDraft = defineVerb({
  name: 'source.check_draft',
  description:
    'Checks Markdown against a corpus: citations that are outside it, rejected, dead or internal, quotations ' +
    'that their source does not contain unbroken, and figures that cite nothing. The internal audience may cite internal_only sources.',
  role: 'viewer',
  effect: 'read',
  args: v.object({sheetId: Id, text: Document, audience: Audience}),
  returns: returns<DraftReport>(),
});

export const draftSection = defineVerb({
  name: 'source.draft_section',
  description: 'Has the model write a section from the corpus alone, in the background, and checks what it wrote.',
  role: 'editor',
  effect: 'run',
  args: v.object({sheetId: Id, section: v.optional(Name), brief: v.optional(Text, ''), audience: Audience}),
  returns: returns<{draftId: string}>(),
});

export const saveDraft = defineVerb({
  name: 'source.save_draft',
  description:
    "Stores the draft that a pool's people are working on. With `seen`, it refuses if the draft has passed that revision.",
  role: 'editor',
  effect: 'edit',
  args: v.object({sheetId: Id, text: Document, seen: v.optional(v.number())}),
  async run(scope, {sheetId, text, seen}) {
    const revision = (await openPool(scope, sheetId)).pool.draftRevision ?? 0;
    if (seen !== undefined && seen !== revision)
      throw new Refusal('conflict', 'Somebody has changed the draft meanwhile.');
    await scope.tx.mutate.sourcePools.update({id: sheetId, draft: text, draftRevision: revision + 1});
    scope.journal.summary = 'edited the draft';
  },
});
