import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {absent} from '../../../zero-schema/core/verbs/scope.ts';
import {columnTypeOf} from '../../../zero-schema/enrich/packs/attach.ts';
import {savePack} from '../../../zero-schema/enrich/packs/save.ts';
import {freeName} from '../../../zero-schema/sheets/editing/column-rules.ts';
import {fieldOf} from '../../../zero-schema/sheets/fields/fields.ts';
import {createColumn} from '../../../zero-schema/sheets/records/create-column.ts';
import {getColumn, getColumns, lockSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {getFilterContext} from '../../sheets/filters/scan-records.ts';
import {columnsFor, gatherOffers} from './offers.ts';

export type FillChoice = {packKey: string; columnId?: string | null};

/** Gives each chosen pack its column, and saves one that was only offered. */
export async function bindChoices(scope: ServerScope, sheetId: string, choices: readonly FillChoice[]): Promise<void> {
  const sheet = await lockSheet(scope, sheetId);
  const context = await getFilterContext(scope, sheetId);
  const offers = await gatherOffers(scope, context);
  const proposed = await columnsFor(
    scope.sql,
    context,
    offers.map(({pack}) => pack),
  );
  const targets = {...sheet.targets};
  let {websiteColumnId} = sheet;
  for (const {packKey, columnId = proposed.get(packKey)} of choices) {
    const stored = context.packs.find(({key}) => key === packKey);
    const pack = stored ?? offers.find(offer => offer.pack.key === packKey)?.pack ?? absent(scope, 'pack');
    if (!stored) await savePack(scope, pack);
    const name = freeName(await getColumns(scope, sheetId), pack.target);
    const column = columnId
      ? await getColumn(scope, sheetId, columnId)
      : await createColumn(scope, sheetId, {name, type: columnTypeOf(pack)});
    targets[packKey] = column.id;
    if (fieldOf(pack).isWebsite) websiteColumnId ??= column.id;
  }
  for (const {packKey} of choices) {
    const rival = context.packs.find(
      ({key}) => key !== packKey && targets[key] === targets[packKey] && targets[key] !== websiteColumnId,
    );
    if (!rival || sheet.targets[packKey] === targets[packKey]) continue;
    const {name} = await getColumn(scope, sheetId, targets[packKey] ?? '');
    throw new Refusal('conflict', `${rival.name} goes into “${name}” already. Choose another column.`);
  }
  await scope.tx.mutate.sheets.update({id: sheetId, targets, websiteColumnId});
}
