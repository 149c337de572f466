import {Refusal} from '../core/verbs/refusal.ts';
import {getRow} from '../core/verbs/rows.ts';
import type {Reader, Scope} from '../core/verbs/scope.ts';
import {type Sheet, zql} from '../schema.ts';
import {getRecord, getSheet, openRecord, openSheet} from '../sheets/records/lookups.ts';
import {type Pool, readSource, type Source} from './source.ts';

export type OpenPool = {sheet: Sheet; pool: Pool};

export async function getPool(scope: Reader, sheetId: string): Promise<OpenPool> {
  const sheet = await getSheet(scope, sheetId);
  if (sheet.kind !== 'sources') throw new Refusal('invalid', `“${sheet.name}” is a list, not a source pool.`);
  return {sheet, pool: await getRow(scope, 'sourcePools', sheetId, 'source pool')};
}

/** Ranks and duplicates concern the whole pool, so its writers take turns. */
export async function openPool(scope: Scope, sheetId: string): Promise<OpenPool> {
  await scope.lock('sourcePools', [sheetId]);
  await openSheet(scope, sheetId);
  return getPool(scope, sheetId);
}

export async function getSource(scope: Reader, id: string): Promise<Source> {
  return readSource(await getRecord(scope, id), await getRow(scope, 'sources', id, 'source'));
}

export async function openSource(scope: Scope, id: string): Promise<OpenPool & {source: Source}> {
  const opened = await openPool(scope, (await getRecord(scope, id)).sheetId);
  await openRecord(scope, id);
  return {...opened, source: await getSource(scope, id)};
}

/** The pool's sources in the sheet's order, without deleted ones. */
export async function getSources({tx, actor}: Reader, sheetId: string): Promise<Source[]> {
  // Gates first: a reader without the pool's lock must not see a finished check beside cells from before it.
  const gates = new Map((await tx.run(zql.sources.where('sheetId', sheetId))).map(gate => [gate.id, gate]));
  const records = zql.records.where('sheetId', sheetId).where('workspaceId', actor.workspaceId);
  const live = await tx.run(records.where('archivedAt', 'IS', null).orderBy('position', 'asc'));
  return live.flatMap(record => {
    const gate = gates.get(record.id);
    return gate ? readSource(record, gate) : [];
  });
}

/** Some of a pool's sources by id. An id from elsewhere is not found. */
export async function pickSources(scope: Reader, sheetId: string, ids: readonly string[]): Promise<Source[]> {
  const picked: Source[] = [];
  for (const id of new Set(ids)) {
    const source = await getSource(scope, id);
    if (source.record.sheetId !== sheetId || source.record.archivedAt !== null) {
      throw new Refusal('not-found', 'There is no such source in this pool.');
    }
    picked.push(source);
  }
  return picked;
}

export const nameOf = ({label}: Source): string => `“${label.slice(0, 80).toWellFormed()}”`;

export const countOf = (sources: readonly Source[]): string =>
  sources.length === 1 && sources[0] ? nameOf(sources[0]) : `${sources.length} sources`;
