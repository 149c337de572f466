import {createHash} from 'node:crypto';
import {setTimeout as sleep} from 'node:timers/promises';
import type {Pass, Review} from '../../../zero-schema/automation/workflow/rows.ts';
import type {PlannedCall, Stage} from '../../../zero-schema/automation/workflow/workflow.ts';
import type {Actor} from '../../../zero-schema/core/verbs/actor.ts';
import {getRow} from '../../../zero-schema/core/verbs/rows.ts';
import {cancelBatch} from '../../../zero-schema/enrich/batches/verbs.ts';
import {inTransaction, lockRows, type Work} from '../../core/database/transaction.ts';
import type {Services} from '../../core/services.ts';
import {dispatch} from '../../core/verbs/dispatch.ts';
import {awaitBatch} from '../../enrich/batches/await-batch.ts';
import {getWorkflow, type Outline, outlineOf} from './look.ts';

/** One stage of one pass. `now` is the pass's own clock, and `notes` are the stage's last three, newest first. */
export type Turn = {
  services: Services;
  signal: AbortSignal;
  pass: Pass;
  stage: Stage;
  actor: Actor;
  now: number;
  notes: readonly Review[];
};

export type Conclusion = {note: string; failed?: boolean; cost?: number; nextCheckAt?: number};

export class Cancelled extends Error {}

export const digest = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 20);

/** A transaction that cannot begin once the pass is cancelled, and that a cancel waits for. */
export const within = <Result>({services, pass, actor}: Turn, act: (work: Work) => Promise<Result>): Promise<Result> =>
  inTransaction(services, async work => {
    await lockRows(work.sql, 'pulsePasses', pass.workspaceId, [pass.id]);
    if ((await getRow({tx: work.tx, actor}, 'pulsePasses', pass.id, 'pass')).status !== 'running')
      throw new Cancelled();
    return act(work);
  });

export const look = (turn: Turn): Promise<Outline> =>
  within(turn, async work => outlineOf(work, await getWorkflow({tx: work.tx, actor: turn.actor}, turn.pass.sheetId)));

/** The same key makes a call once in a pass, however often the pass is resumed. */
export async function callOnce(
  work: Work,
  turn: Turn,
  key: string,
  {verb, args}: PlannedCall,
): Promise<{eventId: string; result: unknown}> {
  const eventId = digest([turn.pass.id, turn.stage, key]);
  const [earlier] = await work.sql<{result: unknown}[]>`select result from events where id = ${eventId}`;
  return {eventId, result: earlier ? earlier.result : await dispatch(work, turn.actor, {name: verb, args, eventId})};
}

export const act = async (turn: Turn, key: string, call: PlannedCall): Promise<unknown> =>
  (await within(turn, work => callOnce(work, turn, key, call))).result;

/** Waits for the workflow's batches. One that paused itself is ended, as nobody is there to resume it. */
export async function awaitBatches(turn: Turn): Promise<void> {
  const {services, pass, signal, actor} = turn;
  const batches = await services.sql<{id: string}[]>`
    select id from batches
    where sheet_id = ${pass.sheetId} and via = 'workflow' and record_id is null and status in ('running', 'paused')`;
  for (const {id} of batches) {
    const {status, pause} = await awaitBatch(services, id, {signal});
    if (status !== 'paused' || pause?.kind === 'asked') continue;
    await within(turn, work => dispatch(work, actor, {name: cancelBatch.name, args: {batchId: id}}));
  }
}

/** Fires one step on one row, and gives the fire's id once it has ended. */
export async function fireAndWait(
  turn: Turn,
  args: {recordId: string; packKey: string; stepId: string},
): Promise<string> {
  const {fireId} = (await act(turn, digest(args), {verb: 'fire.start', args})) as {fireId: string};
  const live = () =>
    within(
      turn,
      async ({sql}) =>
        (await sql`select from fires where id = ${fireId} and status in ('queued', 'firing')`).length > 0,
    );
  while (await live()) await sleep(200, undefined, {signal: turn.signal});
  return fireId;
}
