import {type Cited, valueIn} from '../../../connectors/extractors/registers/answers.ts';
import {shorten} from '../../../connectors/providers/shared/text.ts';
import {isMatchPack, registerOf} from '../../../zero-schema/enrich/registers/packs.ts';
import {FACT_CHANGES} from '../../../zero-schema/review/updates/packs.ts';
import {type Sheet, type SheetRecord, zql} from '../../../zero-schema/schema.ts';
import {fieldOf} from '../../../zero-schema/sheets/fields/fields.ts';
import {isFilled} from '../../../zero-schema/sheets/records/cell.ts';
import {getColumns, getRecord} from '../../../zero-schema/sheets/records/lookups.ts';
import {getPacks} from '../../../zero-schema/sheets/targets/lookups.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {inTransaction, type Work} from '../../core/database/transaction.ts';
import {type Attempt, defineTask} from '../../core/jobs/task.ts';
import {citedIn} from '../../enrich/registers/answer-fire.ts';
import type {Replacement} from '../../enrich/registers/load-edition.ts';
import {type Edition, openEdition} from '../../enrich/registers/open-edition.ts';
import {recordChange, recordFactChange} from '../updates/record-change.ts';

const RECORDS_A_TURN = 200;

/** A sheet's column that is filled from one of the register's. */
type Fill = {columnId: string; column: string; isWebsite: boolean};
type Matched = {sheet: Sheet; columnId: string; fills: Fill[]};
type Change = {edition: Edition; before: Cited; after: Cited | undefined};

async function matchedSheets({tx}: Work, {workspaceId, registerId}: Replacement): Promise<Matched[]> {
  const reader = {tx, actor: {workspaceId}};
  const packs = (await getPacks(reader)).filter(pack => registerOf(pack) === registerId);
  const matched: Matched[] = [];
  for (const sheet of await tx.run(zql.sheets.where('workspaceId', workspaceId).where('archivedAt', 'IS', null))) {
    if (!packs.some(({key}) => sheet.targets[key])) continue;
    const columns = await getColumns(reader, sheet.id);
    const columnOf = ({key}: Pack): string[] => columns.flatMap(({id}) => (id === sheet.targets[key] ? id : []));
    const fills = packs.flatMap(pack => {
      const column = pack.steps[0]?.params.column;
      return column
        ? columnOf(pack).map(columnId => ({columnId, column, isWebsite: fieldOf(pack).isWebsite === true}))
        : [];
    });
    matched.push(
      ...packs
        .filter(isMatchPack)
        .flatMap(columnOf)
        .map(columnId => ({sheet, columnId, fills})),
    );
  }
  return matched;
}

/** What differs, by column, in words. A column that the new edition lacks altogether is no news of this entry. */
function differences({edition, before, after}: Change): Map<string, string> {
  const facts = [...(after?.facts ?? []), ...before.facts].filter(({column}) =>
    edition.layout.columns.includes(column),
  );
  return new Map(
    facts.flatMap(({column, label}) => {
      const [was, is] = [before, after].map(entry => valueIn(entry?.facts ?? [], column, false) ?? 'nothing');
      return was === is ? [] : [[column, `${label}: ${shorten(was ?? '', 80)} → ${shorten(is ?? '', 80)}`] as const];
    }),
  );
}

/** A value that the sheet holds is offered for its cell. The rest are told together. */
async function report(work: Work, record: SheetRecord, fills: readonly Fill[], change: Change): Promise<void> {
  const {edition, before, after} = change;
  const {registerName: source, label} = edition;
  const tell = (title: string, excerpt: string): Promise<boolean> =>
    recordChange(work, record, FACT_CHANGES, {
      identity: [edition.id, before.id],
      connector: 'register',
      item: {url: before.url, title, excerpt, publisher: source},
    });
  if (!after)
    return void (await tell(`No longer in ${source}`, `Edition ${label} has no entry ${before.id}. The match stays.`));

  const untold = differences(change);
  for (const {columnId, column, isWebsite} of fills) {
    if (!isFilled(record, columnId) || !untold.delete(column)) continue;
    const value = valueIn(after.facts, column, isWebsite) ?? null;
    const quote = `${column}: ${shorten(value ?? 'nothing', 300)} (${after.citation})`;
    await recordFactChange(work, {record, columnId, value, source, url: after.url, quote, connector: 'register'});
  }
  if (untold.size > 0) await tell(`Its entry in ${source} has changed`, [...untold.values()].join('; '));
}

async function compareSheet(
  {services, signal}: Attempt,
  {sheet, columnId, fills}: Matched,
  old: Edition,
  edition: Edition,
): Promise<void> {
  const matches = await services.sql<{recordId: string; id: string}[]>`
    select id as "recordId", btrim(cells->>${columnId}::text) as id from records
    where sheet_id = ${sheet.id} and archived_at is null and cells ? ${columnId} order by records.id`;
  for (let start = 0; start < matches.length; start += RECORDS_A_TURN) {
    signal.throwIfAborted();
    const some = matches.slice(start, start + RECORDS_A_TURN);
    const [was, is] = await Promise.all([old, edition].map(each => each.rowsById(some.map(({id}) => id))));
    for (const {recordId, id} of some) {
      const [before, after] = [was?.get(id), is?.get(id)];
      if (!before) continue;
      const change = {
        edition,
        before: citedIn(services, old)(before),
        after: after && citedIn(services, edition)(after),
      };
      if (after && differences(change).size === 0) continue;
      await inTransaction(services, async work =>
        report(work, await getRecord({tx: work.tx, actor: sheet}, recordId), fills, change),
      );
    }
  }
}

/** Puts what a new edition says differently about matched records in What's new. No cell is written. */
export const compareEditions = defineTask<Replacement>({
  name: 'compare-register-editions',
  async run(replacement, attempt) {
    const {services} = attempt;
    const [old, edition] = await Promise.all(
      [replacement.oldId, replacement.newId].map(id => openEdition(services.sql, id)),
    );
    if (!old || !edition) return;
    for (const matched of await inTransaction(services, work => matchedSheets(work, replacement)))
      await compareSheet(attempt, matched, old, edition);
  },
});
