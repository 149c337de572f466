import {setTimeout as sleep} from 'node:timers/promises';
import {accept} from '../../zero-schema/curation/verbs.ts';
import {needsValue} from '../../zero-schema/filters/status.ts';
import {nextStep, stepCredits} from '../../zero-schema/fires/chain.ts';
import {isLive, UNTRIED} from '../../zero-schema/fires/pulse-state.ts';
import {subjectOf} from '../../zero-schema/fires/templates.ts';
import {startFire} from '../../zero-schema/fires/verbs.ts';
import {bindPack} from '../../zero-schema/packs/binding.ts';
import type {Bundle} from '../../zero-schema/packs/pack.ts';
import type {Actor} from '../../zero-schema/verbs/actor.ts';
import {Refusal} from '../../zero-schema/verbs/refusal.ts';
import {getSetup} from '../connectors/accounts.ts';
import {inTransaction} from '../database/transaction.ts';
import {getFilterContext, matchingRows} from '../filters/scan-records.ts';
import type {Services} from '../services.ts';
import {callVerb} from '../verbs/dispatch.ts';

export type EnrichJob = {services: Services; actor: Actor; sheetId: string; bundle: Bundle; signal: AbortSignal};

/** Walks each row's chain until it finds something or has nothing left to try within the budget. */
export async function fireAll({services, actor, sheetId, bundle, signal}: EnrichJob, budget: number): Promise<void> {
  const context = await inTransaction(services, ({tx}) => getFilterContext({tx, actor}, sheetId));
  const setup = await inTransaction(services, work => getSetup(work, context.sheet));
  let left = budget;
  let shown = '';
  for (let busy = 1; busy > 0; await sleep(300, undefined, {signal})) {
    busy = 0;
    let found = 0;
    for (const {record, states} of await matchingRows(services.sql, context, [], [bundle.key])) {
      for (const pack of bundle.packs) {
        const binding = bindPack(pack, context.sheet, context.columns);
        const state = states[pack.key] ?? UNTRIED;
        const step = nextStep(pack, state, subjectOf(record, binding, context.columns), setup);
        if (Object.values(state.chips).some(chip => isLive(chip.status))) busy++;
        else if (state.counts.pending > 0) found++;
        else if (step && stepCredits(step) <= left && needsValue(pack, record, binding.target?.id)) {
          left -= stepCredits(step);
          await callVerb(services, actor, startFire, {recordId: record.id, packKey: pack.key, stepId: step.id});
          busy++;
        }
      }
    }
    const progress = `${found} with candidates, ${busy} to go`;
    if (progress !== shown) console.error(progress);
    shown = progress;
  }
}

export async function acceptAbove({services, actor, sheetId}: EnrichJob, least: number): Promise<void> {
  const best = await services.sql<{id: string}[]>`
    select distinct on (i.record_id, i.pack_key) i.id from triage t join items i using (id)
    where t.sheet_id = ${sheetId} and t.state = 'pending' and i.confidence >= ${least}
    order by i.record_id, i.pack_key, i.confidence desc`;
  const rule = `the best candidate with confidence of at least ${least}`;
  let accepted = 0;
  for (const {id} of best) {
    try {
      await callVerb(services, {...actor, rule}, accept, {itemId: id});
      accepted++;
    } catch (error) {
      if (!(error instanceof Refusal && error.code === 'occupied')) throw error;
    }
  }
  console.error(`Accepted ${accepted}: ${rule}.`);
}
