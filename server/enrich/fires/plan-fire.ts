import {queryText} from '../../../connectors/providers/shared/query-text.ts';
import {countryCode} from '../../../zero-schema/core/countries.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {nextStep} from '../../../zero-schema/enrich/fires/chain.ts';
import {getPackState} from '../../../zero-schema/enrich/fires/predict.ts';
import type {FireInput} from '../../../zero-schema/enrich/fires/tables.ts';
import {
  aroundSiteText,
  fillTemplate,
  type Subject,
  subjectOf,
  websiteUrl,
} from '../../../zero-schema/enrich/fires/templates.ts';
import {cluesOf} from '../../../zero-schema/enrich/registers/clues.ts';
import {isMatchPack} from '../../../zero-schema/enrich/registers/packs.ts';
import type {Sheet, SheetRecord} from '../../../zero-schema/schema.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {getColumns} from '../../../zero-schema/sheets/records/lookups.ts';
import {bindPack, countryColumn} from '../../../zero-schema/sheets/targets/binding.ts';
import type {PackState} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {getPack} from '../../../zero-schema/sheets/targets/lookups.ts';
import type {Pack, Step} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Setup} from '../../../zero-schema/sheets/targets/setup.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {getSetup} from '../connectors/accounts.ts';

/** Everything that decides what one fire sends. A preview and the fire itself both start from this. */
export type FirePlan = {sheet: Sheet; pack: Pack; step: Step; subject: Subject; state: PackState; setup: Setup};

export type Aim = {packKey: string; stepId?: string; params?: Record<string, string>};

export async function planFire(scope: ServerScope, sheet: Sheet, record: SheetRecord, aim: Aim): Promise<FirePlan> {
  const pack = await getPack(scope, aim.packKey);
  const columns = await getColumns(scope, sheet.id);
  const subject = subjectOf(record, bindPack(pack, sheet, columns), columns);
  const state = await getPackState(scope, record.id, pack);
  const setup = await getSetup(scope, sheet);
  const step = aim.stepId ? pack.steps.find(({id}) => id === aim.stepId) : nextStep(pack, state, subject, setup);
  if (!step && aim.stepId) throw new Refusal('not-found', `${pack.name} has no step called ${aim.stepId}.`);
  if (!step) throw new Refusal('conflict', 'Every connector in the chain that can be fired here has been tried.');
  return {sheet, pack, step: {...step, params: {...step.params, ...aim.params}}, subject, state, setup};
}

export function fireInput({pack, step, subject}: Pick<FirePlan, 'pack' | 'step' | 'subject'>): FireInput {
  const params = Object.entries(step.params).map(([name, template]) => [
    name,
    fillTemplate(template, subject, value => (name === 'query' ? queryText(step.connector, value) : value)),
  ]);
  const stretches = aroundSiteText(step.params.prompt ?? '', subject);
  if (stretches) params.push(['aroundSiteText', JSON.stringify(stretches)]);
  const country = countryCode(cellText(subject.record, countryColumn(subject.columns)?.id));
  return {
    name: subject.name,
    website: websiteUrl(subject),
    want: pack.want,
    ...(country && {country}),
    params: {...(isMatchPack(pack) && cluesOf(subject)), ...Object.fromEntries(params)},
  };
}
