import {offeredColumns} from '../../../connectors/extractors/registers/layout.ts';
import {PROPUBLICA_LAYOUT} from '../../../connectors/providers/propublica/propublica.ts';
import {ROR_LAYOUT} from '../../../connectors/providers/ror/ror.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import type {FillOffer} from '../../../zero-schema/enrich/fill/offer.ts';
import {setupNeed} from '../../../zero-schema/enrich/fires/readiness.ts';
import {
  type Authority,
  columnPack,
  loadedRegister,
  matchKeyOf,
  matchPack,
  SERVICES,
} from '../../../zero-schema/enrich/registers/packs.ts';
import type {Layout} from '../../../zero-schema/enrich/registers/register.ts';
import type {FilterContext} from '../../../zero-schema/sheets/filters/evaluate.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {getSetup} from '../connectors/accounts.ts';
import {getRegisters} from './registers.ts';

const MATCH_GROUP = 'Match to a register';
const SERVICE_LAYOUTS: Record<string, Layout> = {propublica: PROPUBLICA_LAYOUT, ror: ROR_LAYOUT};

type Choice = Authority & {target?: string; hint: string; layout?: Layout};

function columnOffers(authority: Authority, layout: Layout): FillOffer[] {
  const {id = [], website = []} = layout.roles;
  return offeredColumns(layout)
    .filter(({column}) => !id.includes(column))
    .map(offered => ({
      pack: columnPack(authority, {...offered, isWebsite: offered.column === website[0]}),
      group: `From ${authority.name}`,
      hint: offered.label === offered.column ? 'From the matched entry' : `Its column ${offered.column}`,
    }));
}

/** Each register and service to match against and, for those that the sheet has matched, their columns. */
export async function registerOffers(scope: ServerScope, {sheet, columns, packs}: FilterContext): Promise<FillOffer[]> {
  const setup = await getSetup(scope, sheet);
  const loaded = (await getRegisters(scope.sql, sheet.workspaceId)).flatMap((register): Choice[] => {
    const {edition, isSample} = register;
    if (!edition || (isSample && !sheet.isSample)) return [];
    const hint = `${counted(edition.rowCount, 'row')}, edition ${edition.label}`;
    return [{...loadedRegister(register), hint, layout: edition.layout}];
  });
  // The sample's organisations are invented, so no real service is asked about them.
  const services = SERVICES.filter(({connector}) => !sheet.isSample && !setupNeed(connector, setup));
  const choices: Choice[] = [
    ...loaded,
    ...services.map(service => ({...service, layout: SERVICE_LAYOUTS[service.key]})),
  ];
  const isMatched = ({key}: Choice): boolean => columns.some(({id}) => id === sheet.targets[matchKeyOf(key)]);
  return [
    ...choices.map(choice => ({pack: matchPack(choice, choice.target), group: MATCH_GROUP, hint: choice.hint})),
    ...choices.filter(isMatched).flatMap(choice => (choice.layout ? columnOffers(choice, choice.layout) : [])),
  ].map(offer => ({...offer, pack: packs.find(({key}) => key === offer.pack.key) ?? offer.pack}));
}
