import type * as v from 'valibot';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {gateWords, passesGate} from '../../../zero-schema/enrich/batches/batch.ts';
import type {BatchPlan, planBatch} from '../../../zero-schema/enrich/batches/verbs.ts';
import {stepCredits} from '../../../zero-schema/enrich/fires/chain.ts';
import {priceOf} from '../../../zero-schema/enrich/fires/price.ts';
import {getAimedPacks} from '../../../zero-schema/sheets/targets/lookups.ts';
import type {Bundle} from '../../../zero-schema/sheets/targets/pack.ts';
import {bundleKeyOf} from '../../../zero-schema/sheets/targets/pack.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {markOf} from '../../core/verbs/seen.ts';
import {countRecords, followRecords} from '../../sheets/filters/follow-records.ts';
import {getFilterContext, scanRecords} from '../../sheets/filters/scan-records.ts';
import {getSetup} from '../connectors/accounts.ts';
import {fireInput} from '../fires/plan-fire.ts';
import {monthlySpend} from '../requests/ledger.ts';
import {startEstimate} from './estimate.ts';
import {orderSteps, readVerdicts} from './order.ts';
import {columnsRead, firesAhead, routeOf} from './route.ts';

export type BatchAim = v.InferOutput<typeof planBatch.args> & {
  /** A pack that has a model's step asks only that, whatever the cap. */
  asksModel?: boolean;
};
export type DrawnPlan = {plan: BatchPlan; bundle: Bundle; recordIds: string[]};

async function whyLocked({sql, actor}: ServerScope, sheetId: string, bundle: Bundle): Promise<string | null> {
  if (passesGate(actor.via)) return null;
  const packKeys = bundle.packs.map(({key}) => key);
  const proof = await sql`
    select from findings where sheet_id = ${sheetId} and pack_key = any(${packKeys}::text[]) and state = 'canonical'
    union all
    select from batches b join fires f on f.batch_id = b.id
    where b.sheet_id = ${sheetId} and b.is_trial and f.pack_key = any(${packKeys}::text[]) and f.status = 'found'
    limit 1`;
  return proof.length > 0 ? null : gateWords(bundle.name);
}

export async function drawPlan(
  scope: ServerScope,
  {sheetId, filter, stepIds, params = {}, again, cap, asksModel, ...aim}: BatchAim,
): Promise<DrawnPlan> {
  const {sql, actor} = scope;
  const context = await getFilterContext(scope, sheetId);
  const bundle = await getAimedPacks(scope, aim);
  const unknown = stepIds?.find(id => !bundle.packs.some(pack => pack.steps.some(step => step.id === id)));
  if (unknown) throw new Refusal('not-found', `${bundle.name} has no step called ${unknown}.`);

  const setup = await getSetup(scope, context.sheet);
  const packKeys = bundle.packs.map(({key}) => key);
  const verdicts = await readVerdicts(sql, sheetId, packKeys);
  const orders = bundle.packs.map(pack => {
    const model = asksModel && pack.steps.find(({connector}) => connector === 'model');
    return orderSteps(pack, {setup, verdicts, ...(model ? {stepIds: [model.id]} : {stepIds, cap})});
  });
  const route = routeOf(context, setup, {orders, params});
  const estimate = await startEstimate(scope, sheetId, packKeys);
  const recordIds: string[] = [];
  const skips = new Map<string, number>();
  let mostCredits = 0;
  const pages = scanRecords(sql, context, filter, bundle.packs.map(bundleKeyOf), undefined, columnsRead(route));
  for await (const page of followRecords(pages, await countRecords(sql, sheetId))) {
    for (const row of page) {
      const ahead = route.legs.map(leg => firesAhead(route, leg, row, {tries: [], again}));
      const chains = ahead.filter(each => Array.isArray(each));
      for (const chain of chains) {
        estimate.add(chain);
        for (const plan of chain)
          if (stepCredits(plan.step) > 0) mostCredits += priceOf(plan.step.connector, fireInput(plan));
      }
      const [first] = ahead;
      if (chains.length > 0) recordIds.push(row.record.id);
      else if (first && 'skip' in first) skips.set(first.skip, (skips.get(first.skip) ?? 0) + 1);
    }
  }
  const plan = {
    locked: await whyLocked(scope, sheetId, bundle),
    rows: recordIds.length,
    skips: [...skips].map(([reason, rows]) => ({reason, rows})).sort((a, b) => b.rows - a.rows),
    mostCredits,
    estimatedMs: estimate.ms(recordIds.length),
    orders,
    month: await monthlySpend(sql, actor.workspaceId),
    seen: markOf([recordIds, mostCredits]),
  };
  return {plan, bundle, recordIds};
}
