import {findRow} from '../../../zero-schema/core/verbs/rows.ts';
import {type Fact, factsOf} from '../../../zero-schema/review/organisation/facts.ts';
import {type Happening, happeningOf, newestFirst} from '../../../zero-schema/review/organisation/happening.ts';
import {keptFindings} from '../../../zero-schema/review/organisation/queries.ts';
import type {SheetRecord} from '../../../zero-schema/schema.ts';
import type {FilterContext} from '../../../zero-schema/sheets/filters/evaluate.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {listUpdates} from '../updates/list-updates.ts';
import {valueChanges} from './value-changes.ts';

export type Organisation = {name: string; summary: string; facts: Fact[]; happenings: Happening[]};

/** Whole, where `recordName` shortens it for a sentence. */
export const fullName = ({sheet}: FilterContext, record: SheetRecord): string =>
  cellText(record, sheet.nameColumnId).replace(/\s+/g, ' ').trim().slice(0, 300).toWellFormed() ||
  recordName(sheet, record);

/** `context` has the columns that may be told. For outsiders, a member's correction of a cell is no news. */
export async function organisationOf(
  scope: ServerScope,
  context: FilterContext,
  record: SheetRecord,
  readers: 'members' | 'outsiders',
): Promise<Organisation> {
  const {sql, tx} = scope;
  const {sheet, columns, packs} = context;
  const kept = await tx.run(keptFindings(record.workspaceId, record.id));
  const updates = await listUpdates(sql, context, {recordIds: [record.id], states: ['canonical', 'context']});
  const shown = columns.filter(({hidden}) => !hidden);
  const isShown = (columnId: string | null | undefined): boolean => !columnId || shown.some(({id}) => id === columnId);
  // A story that was accepted into a column leaves a dossier with that column.
  const withheld =
    readers === 'members'
      ? []
      : kept.filter(({columnId}) => columnId && !columns.some(({id}) => id === columnId)).map(({id}) => id);
  const lists = packs.flatMap(({shape, key}) => (shape === 'list' ? [sheet.targets[key]] : []));
  const changes = await valueChanges(
    sql,
    record.id,
    shown.filter(({id, type}) => type !== 'links' && !lists.includes(id)),
  );
  return {
    name: fullName(context, record),
    summary: (await findRow(scope, 'organisationSummaries', record.id))?.text ?? '',
    facts: factsOf(context, record, kept),
    happenings: [
      ...updates.filter(({id, fact}) => isShown(fact?.columnId) && !withheld.includes(id)).map(happeningOf),
      ...changes.filter(({isAccepted}) => isAccepted || readers === 'members'),
    ].sort(newestFirst),
  };
}
