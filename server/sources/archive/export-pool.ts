import type {Actor} from '../../../zero-schema/core/verbs/actor.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {getColumns} from '../../../zero-schema/sheets/records/lookups.ts';
import {FIELD_NAMES, fieldColumnId} from '../../../zero-schema/sources/fields.ts';
import {getPool, getSources} from '../../../zero-schema/sources/lookups.ts';
import type {Audience} from '../../../zero-schema/sources/model.ts';
import {fieldText} from '../../../zero-schema/sources/source.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import type {Services} from '../../core/services.ts';
import {rankCorpus, whyEmpty} from '../corpus.ts';
import type {PoolWork} from '../reflect.ts';
import {asSource, TYPED_FIELDS} from './as-source.ts';
import type {Files, SavedSource, Snapshot} from './snapshot.ts';
import {writeFiles} from './write-files.ts';

async function takeSnapshot(work: PoolWork, sheetId: string): Promise<Snapshot> {
  const {tx, sql} = work;
  const {sheet, pool} = await getPool(work, sheetId);
  const sources = await getSources(work, sheetId);
  const ownIds = FIELD_NAMES.map(field => fieldColumnId(sheetId, field));
  const added = (await getColumns(work, sheetId)).filter(({id}) => !ownIds.includes(id));
  const searches = await tx.run(zql.sourceSearches.where('sheetId', sheetId).orderBy('createdAt', 'asc'));
  const texts = await sql<{id: string; text: string; pdf: Buffer | null}[]>`
    select t.* from source_texts t join sources s using (id) where s.sheet_id = ${sheetId}`;
  const textOf = new Map(texts.map(row => [row.id, row]));
  const curators = await sql<{name: string}[]>`
    select name from members where id in (select actor_id from events where sheet_id = ${sheetId}) order by name`;
  const {sections, reader, howBuilt, gaps} = pool;
  return {
    ...{sections, reader, howBuilt, gaps},
    name: sheet.name,
    isSample: sheet.isSample,
    createdAt: sheet.createdAt,
    curators: curators.map(({name}) => name),
    searches: searches.map(({workspaceId: _workspace, sheetId: _sheet, fireId: _fire, fromId, ...search}) => ({
      ...search,
      from: sources.find(({id}) => id === fromId)?.gate.lineage ?? null,
    })),
    sources: sources.map(({id, record, gate, fetched}, index): SavedSource => {
      const {lineage, origin, ways, flag, ruling, override, decision, body} = gate;
      const whole = fetched ? textOf.get(id) : undefined;
      const fields = Object.fromEntries(TYPED_FIELDS.map(field => [field, fieldText(record, field)]));
      return {
        ...{lineage, origin, ways, flag, ruling, override, decision, body, fetched},
        position: index + 1,
        fields: fields as SavedSource['fields'],
        typed: TYPED_FIELDS.filter(field => record.sources[fieldColumnId(sheetId, field)]),
        others: added.map(column => [column.name, cellText(record, column.id)]),
        ranks: Object.entries(gate.ranks),
        text: whole?.text ?? '',
        pdf: whole?.pdf ?? null,
      };
    }),
  };
}

export async function exportPool(
  services: Services,
  actor: Actor,
  sheetId: string,
  audience: Audience,
): Promise<{name: string; files: Files; leftOut: string}> {
  const snapshot = await inTransaction(services, work => takeSnapshot({...work, actor}, sheetId));
  const sources = snapshot.sources.map(asSource);
  const [citable, promoted] = [rankCorpus(sources, 'external').length, rankCorpus(sources, 'internal').length];
  const isExternal = audience === 'external';
  if (isExternal && citable === 0)
    throw new Refusal('conflict', `There is nothing citable to export. ${whyEmpty(promoted)}`);
  const leftOut = isExternal
    ? `Left out: ${counted(promoted - citable, 'internal source')}, ${sources.length - promoted} outside the corpus, and the searches, notes and curators’ names.`
    : '';
  return {name: snapshot.name, files: writeFiles(snapshot, {audience, now: Date.now()}), leftOut};
}
