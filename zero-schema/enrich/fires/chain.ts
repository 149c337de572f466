import {CATALOGUE} from '../../catalogue.ts';
import {restsOnWebsite} from '../../sheets/fields/field.ts';
import {fieldOf} from '../../sheets/fields/fields.ts';
import {type PackState, UNTRIED} from '../../sheets/targets/cell-status.ts';
import type {Pack, Step} from '../../sheets/targets/pack.ts';
import type {Setup} from '../../sheets/targets/setup.ts';
import {isSameWebsite} from '../../sheets/targets/stale.ts';
import {SETUP_WORDS, setupNeed} from './readiness.ts';
import {isSiteText, MATCHED_ID, type Subject, tokensIn, tokenValue, websiteUrl} from './templates.ts';

/** Why a step cannot be fired on a record: a word for its chip, and a sentence. */
export type Obstacle = {kind: 'setup' | 'website' | 'name' | 'template'; chip: string; message: string};

export const stepLabel = (step: Step): string => step.label ?? CATALOGUE[step.connector].label;

export const stepCredits = (step: Step): number => CATALOGUE[step.connector].credits;

export function obstacleTo(pack: Pack, step: Step, subject: Subject, setup: Setup): Obstacle | null {
  const need = setupNeed(step.connector, setup);
  if (need) {
    return {kind: 'setup', chip: SETUP_WORDS[need].chip, message: `${stepLabel(step)} ${SETUP_WORDS[need].sentence}.`};
  }
  const info = CATALOGUE[step.connector];
  const tokens = Object.values(step.params).flatMap(tokensIn);
  const unbound = tokens.find(token => tokenValue(token, subject) === undefined);
  if (unbound) return {kind: 'template', chip: 'No column', message: `No column is called “${unbound}”.`};

  const uses = new Set<string>([...info.needs, ...tokens]);
  if (fieldOf(pack).reads.by === 'question' || tokens.some(token => isSiteText(token, subject))) uses.add('website');
  const {website} = subject;
  // A website that is no address is mended first, whichever connector is asked, unless mending it is the pack's job.
  const awaitsMending = website.kind === 'invalid' && restsOnWebsite(fieldOf(pack)) && fieldOf(pack).holds !== 'text';
  if ((awaitsMending || uses.has('website') || uses.has('domain')) && website.kind !== 'address') {
    return website.kind === 'empty'
      ? {kind: 'website', chip: 'Add website', message: 'This record has no website.'}
      : {kind: 'website', chip: 'Fix website', message: `${website.why}. Mend the website first.`};
  }
  if (uses.has('name') && !subject.name) return {kind: 'name', chip: 'Add name', message: 'This record has no name.'};

  if (uses.has(MATCHED_ID) && !subject.matchedId)
    return {kind: 'template', chip: 'No match', message: 'This record is not matched to the register yet.'};

  for (const {name, label, required} of info.params) {
    const template = step.params[name] ?? '';
    const own = tokensIn(template);
    const empty = own.length > 0 ? own.every(token => !tokenValue(token, subject)) : !template.trim();
    if (required && empty) {
      const message = own[0] ? `“${own[0]}” is empty for this record.` : `“${label}” is empty in this pack.`;
      return {kind: 'template', chip: 'No input', message};
    }
  }
  return null;
}

/** True when the run read a website that has since been corrected, so that its tries no longer count. */
export const isStale = (pack: Pack, state: PackState, subject: Subject): boolean =>
  state.runId !== null && restsOnWebsite(fieldOf(pack)) && !isSameWebsite(state.website, websiteUrl(subject));

/** The first step of the chain, free ones first, that has not been tried on this record and can be. */
export function nextStep(pack: Pack, state: PackState, subject: Subject, setup: Setup): Step | undefined {
  const {chips} = isStale(pack, state, subject) ? UNTRIED : state;
  const untried = pack.steps.filter(
    step =>
      step.inChain &&
      (chips[step.id]?.status ?? 'cancelled') === 'cancelled' &&
      !obstacleTo(pack, step, subject, setup),
  );
  return untried.find(step => stepCredits(step) === 0) ?? untried[0];
}
