import type {Interpretation} from '../../../connectors/connector.ts';
import type {Fire, Sheet, SheetRecord} from '../../../zero-schema/schema.ts';
import type {Pack, Step} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Work} from '../../core/database/transaction.ts';
import type {Attempt} from '../../core/jobs/task.ts';
import type {Services} from '../../core/services.ts';

/** A fire with what it belongs to. `step` is absent if it has been edited out of the pack since. */
export type FireJob = {fire: Fire; pack: Pack; step: Step | undefined; sheet: Sheet; record: SheetRecord};

/** How other features take part in a fire. One transaction may run a hook for several records' fires at once. */
export type FireHooks = {
  /** Asked just before a fire starts. A number of milliseconds puts it back in the queue, freeing the worker. */
  postpone?(work: Work, job: FireJob): Promise<number | undefined>;
  /** Answers in a connector's place, from what Winnow itself holds. Undefined leaves the fire to its connector. */
  answer?(job: FireJob, attempt: Attempt): Promise<Interpretation> | undefined;
  /** Reworks what was found, such as by scoring it. It runs outside any transaction, so it may be slow. */
  refine?(job: FireJob, interpretation: Interpretation, attempt: Attempt): Promise<Interpretation>;
  /** Runs in the transaction that stores the outcome, with the record locked. `job.fire` is the finished fire. */
  finished?(work: Work, job: FireJob): Promise<void>;
  /** Then runs once, with every fire that the transaction has finished. */
  allFinished?(work: Work, jobs: readonly FireJob[]): Promise<void>;
};

declare module '../../core/feature.ts' {
  interface Feature {
    fireHooks?: FireHooks;
  }
}

export const fireHooksOf = ({features}: Services): FireHooks[] => features.flatMap(feature => feature.fireHooks ?? []);
