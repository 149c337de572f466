import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {obstacleTo} from '../../../zero-schema/enrich/fires/chain.ts';
import {getPackState} from '../../../zero-schema/enrich/fires/predict.ts';
import {subjectOf, websiteUrl} from '../../../zero-schema/enrich/fires/templates.ts';
import {stepsToFire} from '../../../zero-schema/review/entity-pulse/steps.ts';
import {getColumns, openRecord, recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {bindPack} from '../../../zero-schema/sheets/targets/binding.ts';
import {isLive, UNTRIED} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {getBundle} from '../../../zero-schema/sheets/targets/lookups.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {getSetup} from '../../enrich/connectors/accounts.ts';
import {queueFire} from '../../enrich/fires/queue-fire.ts';
import {startRun} from '../../enrich/items/runs.ts';

type Request = {recordId: string; bundleKey: string; packKey?: string; brief?: string};

/** Starts a new run in each category that has something to fire. While any is still firing, the caller joins it. */
export async function fireRuns(scope: ServerScope, request: Request): Promise<{fireIds: string[]; joined: boolean}> {
  const {record, sheet} = await openRecord(scope, request.recordId);
  const bundle = await getBundle(scope, request.bundleKey);
  const packs = bundle.packs.filter(({key}) => key === (request.packKey ?? key));
  if (packs.length === 0) throw new Refusal('not-found', `${bundle.name} has no pack called ${request.packKey}.`);
  const columns = await getColumns(scope, sheet.id);
  const setup = await getSetup(scope, sheet);
  const plans = await Promise.all(
    packs.map(async pack => {
      const subject = subjectOf(record, bindPack(pack, sheet, columns), columns);
      const steps = stepsToFire(pack, subject, setup);
      return {pack, subject, steps, state: await getPackState(scope, record.id, pack)};
    }),
  );

  const what = `${request.packKey ? packs[0]?.name : bundle.name} on ${recordName(sheet, record)}`;
  const live = plans.flatMap(({state}) => Object.values(state.chips)).filter(chip => isLive(chip.status));
  if (live.length > 0 && request.brief) {
    throw new Refusal('conflict', 'Connectors are still firing here. Fire with the new brief once they have answered.');
  }
  scope.journal.summary = `${live.length > 0 ? 'joined a fire of' : 'fired'} ${what}`;
  if (live.length > 0) return {fireIds: live.map(chip => chip.fireId), joined: true};

  const ready = plans.filter(({steps}) => steps.length > 0);
  if (ready.length === 0) {
    const obstacles = plans.flatMap(({pack, subject}) =>
      pack.steps.flatMap(step => obstacleTo(pack, step, subject, setup) ?? []),
    );
    const obstacle = obstacles.find(({kind}) => kind === 'website' || kind === 'name') ?? obstacles[0];
    throw new Refusal('invalid', `No connector can be fired here. ${obstacle?.message ?? ''}`.trim());
  }

  const fireIds: string[] = [];
  for (const {pack, subject, steps} of ready) {
    const website = websiteUrl(subject);
    const runId = await startRun(scope.sql, record, pack.key, website);
    if (request.brief) await scope.tx.mutate.runs.update({id: runId, brief: request.brief});
    const state = {...UNTRIED, runId, website};
    for (const step of steps) fireIds.push(await queueFire(scope, {sheet, pack, step, subject, state, setup}));
  }
  return {fireIds, joined: false};
}
