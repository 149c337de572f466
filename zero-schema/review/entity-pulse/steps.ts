import {obstacleTo} from '../../enrich/fires/chain.ts';
import {type Subject, tokensIn, tokenValue} from '../../enrich/fires/templates.ts';
import type {Pack, Step} from '../../sheets/targets/pack.ts';
import type {Setup} from '../../sheets/targets/setup.ts';

/** The steps of the chain that can be fired on a record. One that reads an empty column has nothing to ask. */
export function stepsToFire(pack: Pack, subject: Subject, setup: Setup): Step[] {
  const hasInput = (step: Step): boolean =>
    Object.values(step.params)
      .flatMap(tokensIn)
      .every(token => tokenValue(token, subject));
  return pack.steps.filter(step => step.inChain && hasInput(step) && !obstacleTo(pack, step, subject, setup));
}
