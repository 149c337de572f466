import * as v from 'valibot';
import {isWebUrl, urlKey} from '../core/links/url-key.ts';
import {Id, Text} from '../core/verbs/args.ts';
import {Refusal} from '../core/verbs/refusal.ts';
import {patchRow} from '../core/verbs/rows.ts';
import {defineVerb} from '../core/verbs/verb.ts';
import {typeCells} from '../sheets/records/type-cells.ts';
import {Note, Sections, SourceIds} from './args.ts';
import {decide} from './decide.ts';
import {fieldColumnId, type TypedField} from './fields.ts';
import {countOf, getSources, nameOf, openPool, openSource, pickSources} from './lookups.ts';
import {READERS, SENSITIVITIES, VERDICTS} from './model.ts';
import {addressOf, distinctNames, isBulkPromotable, isVerified} from './source.ts';

export const editSource = defineVerb({
  name: 'source.edit',
  description: "Corrects a source's fields. A new URL makes its verdict, metadata and promotion stale.",
  role: 'editor',
  effect: 'edit',
  args: v.object({
    recordId: Id,
    url: v.optional(Text),
    title: v.optional(Text),
    claimed: v.optional(Text),
    publisher: v.optional(Text),
    published: v.optional(Text),
    sections: v.optional(Sections),
    sensitivity: v.optional(v.picklist(SENSITIVITIES)),
    note: v.optional(Text),
  }),
  async run(scope, {recordId, sections, ...fields}) {
    const {sheet, source} = await openSource(scope, recordId);
    if (fields.url !== undefined) {
      const address = addressOf(fields.url);
      if (!isWebUrl(address)) throw new Refusal('invalid', `“${fields.url}” is not a web address.`);
      const twin = (await getSources(scope, sheet.id)).find(({id, key}) => id !== recordId && key === urlKey(address));
      if (twin) throw new Refusal('conflict', `The pool already has that address, as ${nameOf(twin)}.`);
    }
    const texts = Object.entries({...fields, sections: sections?.join(', ')}).flatMap(([field, text]) =>
      text === undefined ? [] : [[fieldColumnId(sheet.id, field as TypedField), text] as const],
    );
    await typeCells(scope, source.record, texts);
    scope.journal.summary = `edited ${nameOf(source)}`;
  },
});

export const overrideVerdict = defineVerb({
  name: 'source.override',
  description: "Sets a person's own verdict on a source, which later checks leave alone. Null takes it away.",
  role: 'editor',
  effect: 'edit',
  args: v.object({recordId: Id, verdict: v.nullable(v.picklist(VERDICTS)), note: v.optional(Note, '')}),
  async run(scope, {recordId, verdict, note}) {
    const {source} = await openSource(scope, recordId);
    if (verdict && !isWebUrl(source.url)) throw new Refusal('invalid', 'Give this source a web address first.');
    const override = verdict && {verdict, note, url: source.url, by: scope.actor.userId, at: scope.now};
    await patchRow(scope, 'sources', source.gate, {override});
    scope.journal.summary = `${verdict ? `set the verdict ${verdict} on` : 'took the override off'} ${nameOf(source)}`;
  },
});

export const promoteSources = defineVerb({
  name: 'source.promote',
  description:
    'Moves verified sources into the corpus and fetches their whole text. Without ids it takes every verified ' +
    'candidate, except those that only an AI’s prose names and those rejected before.',
  role: 'editor',
  effect: 'run',
  args: v.object({sheetId: Id, recordIds: v.optional(SourceIds)}),
  async run(scope, {sheetId, recordIds}): Promise<{promotedIds: string[]}> {
    await openPool(scope, sheetId);
    const chosen = recordIds
      ? await pickSources(scope, sheetId, recordIds)
      : (await getSources(scope, sheetId)).filter(isBulkPromotable);
    const unfit = chosen.find(source => !isVerified(source));
    if (unfit) {
      const state = unfit.stale ? 'stale' : unfit.verdict;
      throw new Refusal('conflict', `${nameOf(unfit)} is ${state}. Check it again, or set your own verdict, first.`);
    }
    for (const source of chosen) await decide(scope, source, 'promoted');
    scope.journal.summary = `added ${countOf(chosen)} to the corpus`;
    return {promotedIds: chosen.map(({id}) => id)};
  },
});

export const rejectSource = defineVerb({
  name: 'source.reject',
  description: 'Rejects a source with a note. Its URL then arrives flagged in any later search or import.',
  role: 'editor',
  effect: 'edit',
  args: v.object({recordId: Id, note: v.optional(Note, '')}),
  async run(scope, {recordId, note}) {
    const {source} = await openSource(scope, recordId);
    await decide(scope, source, 'rejected', note || (source.verdict === 'dead' ? source.reason : ''));
    scope.journal.summary = `rejected ${nameOf(source)}`;
  },
});

export const archiveSource = defineVerb({
  name: 'source.archive',
  description: 'Sets a source aside without judging it. It stays in the pool, out of the ranks and the corpus.',
  role: 'editor',
  effect: 'edit',
  args: v.object({recordId: Id}),
  async run(scope, {recordId}) {
    const {source} = await openSource(scope, recordId);
    await decide(scope, source, 'archived');
    scope.journal.summary = `archived ${nameOf(source)}`;
  },
});

export const reopenSource = defineVerb({
  name: 'source.reopen',
  description: 'Makes a promoted, archived or rejected source a candidate again.',
  role: 'editor',
  effect: 'edit',
  args: v.object({recordId: Id}),
  async run(scope, {recordId}) {
    const {source} = await openSource(scope, recordId);
    await decide(scope, source, 'candidate');
    scope.journal.summary = `made ${nameOf(source)} a candidate again`;
  },
});

export const deleteSource = defineVerb({
  name: 'source.delete',
  description: 'Takes a source out of the pool. Undo brings it back, and a rejection of its URL is still remembered.',
  role: 'editor',
  effect: 'edit',
  args: v.object({recordId: Id}),
  async run(scope, {recordId}) {
    const {source} = await openSource(scope, recordId);
    await patchRow(scope, 'records', source.record, {archivedAt: scope.now});
    scope.journal.summary = `deleted ${nameOf(source)}`;
  },
});

export const configurePool = defineVerb({
  name: 'source.configure_pool',
  description: "Sets a pool's planned sections, its reader, and its notes on how it was built and on its gaps.",
  role: 'editor',
  effect: 'change',
  args: v.object({
    sheetId: Id,
    sections: v.optional(v.pipe(Sections, v.transform<string[], string[]>(distinctNames))),
    reader: v.optional(v.picklist(READERS)),
    howBuilt: v.optional(Text),
    gaps: v.optional(Text),
  }),
  async run(scope, {sheetId, ...fields}) {
    const {sheet, pool} = await openPool(scope, sheetId);
    if (sheet.isSample && fields.reader === 'jina') throw new Refusal('invalid', 'Jina cannot reach the sample web.');
    const given = Object.entries(fields).filter(([, value]) => value !== undefined);
    if (given.length > 0) await patchRow(scope, 'sourcePools', pool, Object.fromEntries(given));
    scope.journal.summary = 'changed the settings of the pool';
  },
});
