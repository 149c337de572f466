import {randomUUID} from 'node:crypto';
import {counted} from '../../../zero-schema/core/words.ts';
import {createColumn} from '../../../zero-schema/sheets/records/create-column.ts';
import {createRecords} from '../../../zero-schema/sheets/records/create-records.ts';
import {sourceOf} from '../../../zero-schema/sheets/records/write-cell.ts';
import {fieldColumnId} from '../../../zero-schema/sources/fields.ts';
import {getPool, getSources} from '../../../zero-schema/sources/lookups.ts';
import {inCorpus} from '../../../zero-schema/sources/source.ts';
import {restorePool} from '../../../zero-schema/sources/verbs.ts';
import {implement, type ServerScope} from '../../core/verbs/handler.ts';
import {getUpload} from '../../sheets/import/uploads.ts';
import {queueChecks} from '../check-source.ts';
import {createPool} from '../create-pool.ts';
import {queueFetch} from '../fetch-source.ts';
import {keyOf, refuseOverflow} from '../intake.ts';
import {rejectionFlags} from '../rejections.ts';
import {cellsOf} from './as-source.ts';
import {readFiles} from './read-files.ts';
import type {SavedSource, Snapshot} from './snapshot.ts';
import {unzipFiles} from './zip.ts';

async function restoreRecords(scope: ServerScope, sheetId: string, sources: SavedSource[]): Promise<string[]> {
  const columnIds = new Map<string, string>();
  for (const name of new Set(sources.flatMap(({others}) => others.map(([header]) => header)))) {
    columnIds.set(name, (await createColumn(scope, sheetId, {name, type: 'text'})).id);
  }
  const rows = sources.map(saved => ({
    ...cellsOf(sheetId, saved),
    ...Object.fromEntries(saved.others.map(([header, text]) => [columnIds.get(header), text])),
  }));
  return (await createRecords(scope, sheetId, rows)).map(({id}) => id);
}

/** Gives the number of sources that this workspace has rejected elsewhere. */
async function restoreRows(scope: ServerScope, sheetId: string, {sources, searches}: Snapshot): Promise<number> {
  const {tx, sql, actor} = scope;
  const flags = await rejectionFlags(sql, actor.workspaceId);
  const recordIds = await restoreRecords(scope, sheetId, sources);
  const searchIds = new Map<string | null, string>();
  for (const {from, ...search} of searches) {
    const id = scope.newId();
    searchIds.set(search.id, id);
    const fromId = recordIds[sources.findIndex(({lineage}) => lineage === from)];
    const outcome = search.outcome ?? 'It had not ended when the pool was exported.';
    await tx.mutate.sourceSearches.insert({...search, id, outcome, fromId, sheetId, workspaceId: actor.workspaceId});
  }
  const lineages = new Set<string>();
  let flagged = 0;
  for (const [index, saved] of sources.entries()) {
    const {origin, ruling, override, decision, fetched, body, text, pdf} = saved;
    const id = recordIds[index] ?? '';
    // A file that was copied by hand shares its id with the original.
    const lineage = lineages.has(saved.lineage) ? randomUUID() : saved.lineage;
    lineages.add(lineage);
    const flag = saved.flag ?? (decision ? null : (flags.get(keyOf(saved.fields)) ?? null));
    if (flag) flagged++;
    const ways = saved.ways.map(way => ({...way, searchId: searchIds.get(way.searchId) ?? null}));
    const ranks = Object.fromEntries(saved.ranks);
    await tx.mutate.sources.update({id, lineage, origin, ways, flag, ruling, override, decision, fetched, body, ranks});
    const typed = saved.typed.map(field => [fieldColumnId(sheetId, field), sourceOf(scope, 'typed')]);
    if (typed.length > 0) await tx.mutate.records.update({id, sources: Object.fromEntries(typed)});
    if (text || pdf)
      await sql`insert into source_texts (id, text, pdf) values (${id}, ${text}, ${pdf && Buffer.from(pdf)})`;
  }
  return flagged;
}

export const restoreHandler = implement(restorePool, async (scope, {uploadId, name, sample}) => {
  const {tx, sql, actor} = scope;
  const {bytes} = await getUpload(sql, {workspaceId: actor.workspaceId, uploadId});
  const snapshot = readFiles(unzipFiles(bytes));
  refuseOverflow(snapshot.sources.length);
  const {sections, howBuilt, gaps} = snapshot;
  const isSample = snapshot.isSample || sample === true;
  const {id: sheetId} = (await createPool(scope, name ?? (snapshot.name || 'Sources'), isSample)).sheet;
  await tx.mutate.sourcePools.update({
    id: sheetId,
    sections,
    howBuilt,
    gaps,
    reader: isSample ? 'built-in' : snapshot.reader,
  });
  const flagged = await restoreRows(scope, sheetId, snapshot);

  const sources = await getSources(scope, sheetId);
  const {pool} = await getPool(scope, sheetId);
  await queueChecks(
    sql,
    sheetId,
    sources.filter(({gate}) => !gate.ruling && !gate.override),
  );
  for (const source of sources) if (inCorpus(source) && !source.fetched) await queueFetch(sql, pool, source, 'fetch');
  scope.journal.summary = `restored ${counted(sources.length, 'source')} from an export`;
  return {sheetId, added: sources.length, merged: 0, flagged, warnings: []};
});
