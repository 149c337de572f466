import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import {openRecord} from '../../sheets/records/lookups.ts';
import {isLive} from '../../sheets/targets/cell-status.ts';
import {getPack} from '../../sheets/targets/lookups.ts';
import {PackKey, Params} from '../../sheets/targets/pack.ts';
import {predictState} from './predict.ts';
import type {ShownRequest} from './receipt.ts';

const Aim = {
  recordId: Id,
  packKey: PackKey,
  /** Without it, the next untried step of the chain. */
  stepId: v.optional(PackKey),
  /** Templates that replace the pack's for this one fire. */
  params: v.optional(Params),
};

export const startFire = defineVerb({
  name: 'fire.start',
  description: "Fires one connector of a pack on one record: the given step, or the chain's next untried one.",
  role: 'editor',
  effect: 'run',
  args: v.object({
    ...Aim,
    /** The fire that the caller last saw on this step, or null. If a newer one exists, it is joined, not repeated. */
    after: v.optional(v.nullable(Id)),
  }),
  async run(scope, {recordId, packKey, stepId}): Promise<{fireId: string; joined: boolean}> {
    const {record} = await openRecord(scope, recordId);
    const fireId = scope.newId();
    if (stepId) {
      await predictState(scope, record, await getPack(scope, packKey), state =>
        isLive(state.chips[stepId]?.status)
          ? state
          : {...state, chips: {...state.chips, [stepId]: {fireId, status: 'queued', at: scope.now}}},
      );
    }
    return {fireId, joined: false};
  },
});

export type FirePreview = {
  stepId: string;
  /** The first request, exactly as it will be sent. Null when nothing can be sent; `problem` then says why. */
  request: ShownRequest | null;
  problem: string | null;
  warnings: string[];
  credits: number;
};

export const previewFire = defineVerb({
  name: 'fire.preview',
  description: 'Shows the first request that a fire would send, and the most it can cost, without sending it.',
  role: 'viewer',
  effect: 'read',
  args: v.object(Aim),
  returns: returns<FirePreview>(),
});
