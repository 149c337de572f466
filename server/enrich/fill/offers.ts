import type {FillOffers} from '../../../zero-schema/enrich/fill/offer.ts';
import {type FillOffer, QUESTIONS_GROUP} from '../../../zero-schema/enrich/fill/offer.ts';
import {proposeColumns} from '../../../zero-schema/enrich/fill/propose-columns.ts';
import {setupNeed} from '../../../zero-schema/enrich/fires/readiness.ts';
import {FIELD_KEYS, fieldOf} from '../../../zero-schema/sheets/fields/fields.ts';
import type {FilterContext} from '../../../zero-schema/sheets/filters/evaluate.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {bindPack} from '../../../zero-schema/sheets/targets/binding.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Sql} from '../../core/database/sql.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {getFilterContext} from '../../sheets/filters/scan-records.ts';
import {getSetup} from '../connectors/accounts.ts';
import {savedBundles} from './saved-bundles.ts';

declare module '../../core/feature.ts' {
  interface Feature {
    /** Further choices for Fill columns. One with the key of a pack that is listed anyway takes its place. */
    fillOffers?(scope: ServerScope, context: FilterContext): Promise<FillOffer[]>;
  }
}

const SAMPLED_ROWS = 300;

function offerOf(pack: Pack): FillOffer[] {
  const {group, hint, reads} = fieldOf(pack);
  if (reads.by === 'question') return [{pack, group: QUESTIONS_GROUP, hint: pack.steps[0]?.params.question ?? hint}];
  return group || reads.by === 'page' ? [{pack, group: group ?? 'Pages', hint}] : [];
}

export async function gatherOffers(scope: ServerScope, context: FilterContext): Promise<FillOffer[]> {
  const place = ({want}: Pack): number => FIELD_KEYS.indexOf(want);
  const offers = context.packs.toSorted((a, b) => place(a) - place(b)).flatMap(offerOf);
  for (const feature of scope.services.features) offers.push(...((await feature.fillOffers?.(scope, context)) ?? []));
  return [...new Map(offers.map(offer => [offer.pack.key, offer])).values()];
}

/** The column of each pack that has one on this sheet, and the likeliest for the others, by pack key. */
export async function columnsFor(
  sql: Sql,
  {sheet, columns}: FilterContext,
  packs: readonly Pack[],
): Promise<Map<string, string>> {
  const rows = await sql<{cells: Record<string, string>}[]>`
    select cells from records where sheet_id = ${sheet.id} and archived_at is null order by position, id limit ${SAMPLED_ROWS}`;
  const held = packs.flatMap((pack): [string, string][] => {
    const id =
      sheet.targets[pack.key] ?? (fieldOf(pack).isWebsite ? bindPack(pack, sheet, columns).target?.id : undefined);
    return id && columns.some(column => column.id === id) ? [[pack.key, id]] : [];
  });
  const taken = new Set([...Object.values(sheet.targets), sheet.nameColumnId, sheet.websiteColumnId]);
  const samples = columns
    .filter(({id}) => !taken.has(id))
    .map(column => ({column, texts: rows.map(row => cellText(row, column.id)).filter(text => text.trim())}));
  const loose = packs.filter(({key}) => !held.some(([heldKey]) => heldKey === key));
  return new Map([...held, ...proposeColumns(loose, samples)]);
}

async function countEmptyCells(sql: Sql, {sheet, columns}: FilterContext): Promise<Record<string, number>> {
  const counts = columns.reduce((list, {id}) => sql`${list}, count(*) filter (where not cells ? ${id})`, sql`count(*)`);
  // The subquery unpacks a long record once, and not again for each column.
  const [{empty}] = await sql<[{empty: number[]}]>`
    select (array[${counts}]::int[])[2:] as empty from (
      select cells #> '{}' as cells from records where sheet_id = ${sheet.id} and archived_at is null offset 0
    ) unpacked`;
  return Object.fromEntries(columns.map(({id}, at) => [id, empty[at] ?? 0]));
}

export async function describeOffers(scope: ServerScope, sheetId: string): Promise<FillOffers> {
  const {sql, actor} = scope;
  const context = await getFilterContext(scope, sheetId);
  const offers = await gatherOffers(scope, context);
  const proposed = await columnsFor(
    sql,
    context,
    offers.map(({pack}) => pack),
  );
  return {
    offers: offers.map(offer => {
      const columnId = proposed.get(offer.pack.key) ?? null;
      return {...offer, columnId, isAttached: context.sheet.targets[offer.pack.key] === columnId};
    }),
    emptyCells: await countEmptyCells(sql, context),
    bundles: await savedBundles(sql, actor.workspaceId),
    hasModel: setupNeed('model', await getSetup(scope, context.sheet)) === null,
  };
}
