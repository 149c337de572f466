import * as v from 'valibot';
import {parseArgs, type Verb} from '../../zero-schema/core/verbs/verb.ts';
import {counted} from '../../zero-schema/core/words.ts';
import {zql} from '../../zero-schema/schema.ts';
import * as curating from '../../zero-schema/sources/curating-verbs.ts';
import {getPool, getSources, openPool, pickSources} from '../../zero-schema/sources/lookups.ts';
import {AUDIENCES} from '../../zero-schema/sources/model.ts';
import {placesOf, sectionsLackingSources} from '../../zero-schema/sources/ranking.ts';
import * as ranking from '../../zero-schema/sources/ranking-verbs.ts';
import {checkDraft, listSources, readCorpus, validateSources} from '../../zero-schema/sources/verbs.ts';
import type {Feature} from '../core/feature.ts';
import {readJson} from '../core/http/context.ts';
import {download, safeFileName} from '../core/http/download.ts';
import {enqueue, PRIORITY} from '../core/jobs/task.ts';
import {type Handler, implement} from '../core/verbs/handler.ts';
import {revertRow} from '../sheets/history/reverters.ts';
import {exportPool} from './archive/export-pool.ts';
import {restoreHandler} from './archive/restore-pool.ts';
import {zipFiles} from './archive/zip.ts';
import {checkText} from './check-draft.ts';
import {checkInBulk, checkSource, queueChecks} from './check-source.ts';
import {loadCorpus} from './corpus.ts';
import {describeSource} from './describe.ts';
import {draftHandler, writeDraft} from './draft-section.ts';
import {extractHandlers} from './extract-handlers.ts';
import {fetchSource, queueFetch} from './fetch-source.ts';
import {guardPools} from './guard.ts';
import {importHandlers} from './import-sources.ts';
import {reflectLater, reflectPool} from './reflect.ts';
import {runSearch, searchHandlers} from './search.ts';

const {promoteSources, ...predicted} = {...curating, ...ranking};

const HANDLERS: Handler[] = [
  ...importHandlers,
  ...searchHandlers,
  ...extractHandlers,
  restoreHandler,
  draftHandler,
  ...Object.values<Verb>(predicted).flatMap(verb => (verb.run ? implement(verb, verb.run) : [])),

  implement(promoteSources, async (scope, args) => {
    const {promotedIds = []} = (await promoteSources.run?.(scope, args)) ?? {};
    const {pool} = await getPool(scope, args.sheetId);
    for (const source of await pickSources(scope, pool.id, promotedIds))
      await queueFetch(scope.sql, pool, source, 'fetch');
    return {promotedIds};
  }),

  implement(validateSources, async (scope, {sheetId, recordIds}) => {
    await openPool(scope, sheetId);
    const chosen = recordIds
      ? await pickSources(scope, sheetId, recordIds)
      : (await getSources(scope, sheetId)).filter(({verdict, url}) => verdict === 'unchecked' && url);
    await queueChecks(scope.sql, sheetId, chosen);
    scope.journal.summary = `checked ${counted(chosen.length, 'source')}`;
    return {queued: chosen.length};
  }),

  implement(listSources, async (scope, {sheetId}) => {
    const {pool} = await getPool(scope, sheetId);
    const sources = await getSources(scope, sheetId);
    const places = placesOf(sources);
    const searches = await scope.tx.run(zql.sourceSearches.where('sheetId', sheetId).orderBy('createdAt', 'desc'));
    return {
      sources: sources.map(source => describeSource(source, places.get(source.id))),
      // An AI's prose is kept from every other model.
      searches: searches.map(({exhibit: _, ...search}) => search),
      gaps: sectionsLackingSources(pool.sections, sources),
    };
  }),

  implement(readCorpus, loadCorpus),
  implement(checkDraft, (scope, {sheetId, text, audience}) => checkText(scope, sheetId, text, audience)),
];

const thenReflect = ({verb, run}: Handler): Handler => ({
  verb,
  async run(scope, args) {
    const result = await run(scope, args);
    if (scope.journal.sheetId) await reflectPool(scope, scope.journal.sheetId);
    return result;
  },
});

const ExportRequest = v.object({audience: v.optional(v.picklist(AUDIENCES), 'external')});

export const sources: Feature = {
  handlers: HANDLERS.map(thenReflect),
  guard: guardPools,
  tasks: [checkSource, checkInBulk, fetchSource, runSearch, writeDraft, reflectLater],
  reverters: {
    async sources(scope, change) {
      const {sheetId} = scope.journal;
      if (sheetId)
        await enqueue(scope.sql, reflectLater, {sheetId}, {key: `reflect ${sheetId}`, priority: PRIORITY.click});
      return revertRow(scope, change);
    },
  },
  routes(app) {
    app.post('/sheets/:id/export-sources', async c => {
      const {audience} = parseArgs(ExportRequest, await readJson(c));
      const {name, files} = await exportPool(c.var.services, c.var.actor, c.req.param('id'), audience);
      async function* chunks(): AsyncGenerator<Uint8Array> {
        yield zipFiles(files);
      }
      return download(`${safeFileName(name)}.zip`, 'application/zip', chunks());
    });
  },
};
