import type * as v from 'valibot';
import {candidateOf, matchesFound} from '../../../connectors/extractors/registers/answers.ts';
import {findMatches} from '../../../connectors/extractors/registers/find-matches.ts';
import {rank, soughtOf} from '../../../connectors/extractors/registers/rank.ts';
import {parseWebsite} from '../../../zero-schema/core/links/website.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {attachPack} from '../../../zero-schema/enrich/packs/attach.ts';
import {cluesOf, identityAsked} from '../../../zero-schema/enrich/registers/clues.ts';
import {type Identity, NOBODY} from '../../../zero-schema/enrich/registers/identity.ts';
import {isMatchPack, registerOf} from '../../../zero-schema/enrich/registers/packs.ts';
import type {Candidate, RegisterEntry} from '../../../zero-schema/enrich/registers/register.ts';
import type {pickMatch, readEntry, searchRegister} from '../../../zero-schema/enrich/registers/verbs.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {getColumns, getRecord, getSheet, openRecord, recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {sourceOf, writeCells} from '../../../zero-schema/sheets/records/write-cell.ts';
import {getPack} from '../../../zero-schema/sheets/targets/lookups.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {citedIn} from './answer-fire.ts';
import {currentEdition, type Edition, type RegisterRow} from './open-edition.ts';

const MOST_RESULTS = 8;

async function getEdition({sql, actor}: ServerScope, registerId: string): Promise<Edition> {
  const edition = await currentEdition(sql, actor.workspaceId, registerId);
  if (!edition) throw new Refusal('not-found', 'This register is not loaded, or has been removed.');
  return edition;
}

async function getRow(edition: Edition, id: string): Promise<RegisterRow> {
  const row = (await edition.rowsById([id])).get(id);
  if (!row) throw new Refusal('not-found', `Edition ${edition.label} of ${edition.registerName} has no entry “${id}”.`);
  return row;
}

async function identityOf(scope: ServerScope, recordId: string): Promise<Identity> {
  const record = await getRecord(scope, recordId);
  const [sheet, columns] = await Promise.all([getSheet(scope, record.sheetId), getColumns(scope, record.sheetId)]);
  const [name, website] = [cellText(record, sheet.nameColumnId), cellText(record, sheet.websiteColumnId)];
  return identityAsked({name, website, params: cluesOf({record, columns})});
}

/** What somebody typed may be a number, a website, or a name with a town after a comma. */
function identityTyped(query: string): Identity {
  if (/\.\p{L}/u.test(query) && parseWebsite(query).kind === 'address')
    return {...NOBODY, names: [query], website: query};
  const [, city = ''] = /,\s*([^,]+)$/.exec(query) ?? [];
  return {...NOBODY, names: [query], numbers: /\d/.test(query) ? [query] : [], city};
}

export async function search(
  scope: ServerScope,
  {registerId, query, recordId}: v.InferOutput<typeof searchRegister.args>,
): Promise<{candidates: Candidate[]}> {
  const edition = await getEdition(scope, registerId);
  const ours = soughtOf(recordId ? await identityOf(scope, recordId) : NOBODY);
  const matches = await findMatches(edition, identityTyped(query.trim()), {keepsAll: true, most: MOST_RESULTS});
  const beside = matches.flatMap(({entry}) =>
    rank(ours, [citedIn(scope.services, edition)(entry)], {rarity: edition.rarity, keepsAll: true}),
  );
  return {candidates: beside.map(candidateOf)};
}

export async function entry(
  scope: ServerScope,
  {registerId, id}: v.InferOutput<typeof readEntry.args>,
): Promise<RegisterEntry> {
  const edition = await getEdition(scope, registerId);
  const row = await getRow(edition, id);
  return {id: row.id, name: row.identity.names[0] ?? id, citation: edition.cite(row), facts: edition.factsOf(row)};
}

export async function pick(
  scope: ServerScope,
  {recordId, packKey, id, seen}: v.InferOutput<typeof pickMatch.args>,
): Promise<void> {
  const {record, sheet} = await openRecord(scope, recordId);
  const pack = await getPack(scope, packKey);
  const registerId = isMatchPack(pack) && registerOf(pack);
  if (!registerId) throw new Refusal('invalid', `${pack.name} does not match against a loaded register.`);
  const edition = await getEdition(scope, registerId);
  const row = citedIn(scope.services, edition)(await getRow(edition, id));
  const target = await attachPack(scope, sheet.id, pack);
  const held = cellText(record, target.id);
  if (held !== seen)
    throw new Refusal('conflict', `${target.name} now holds ${held || 'nothing'}. Look again before you choose.`);
  const [item] = matchesFound(edition.registerName, [{entry: row, confidence: 100, reasons: [], comparison: []}]).items;
  const evidence = {url: row.url, quote: item?.quote ?? row.citation, snapshotId: null, at: scope.now};
  await writeCells(scope, record, [
    [target.id, {text: row.id, source: {...sourceOf(scope, 'typed'), connector: 'register', evidence}}],
  ]);
  scope.journal.summary = `matched ${recordName(sheet, record)} to ${row.id} in ${edition.registerName}`;
}
