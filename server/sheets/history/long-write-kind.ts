import type {ServerScope} from '../../core/verbs/handler.ts';

export type OfSheet = {sheetId: string};

/** All at once or, where they would not fit in memory, some at a time. */
export type Steps<Step> = readonly Step[] | AsyncIterable<readonly Step[]>;

/**
 * A kind of change that may be too large for one transaction. List it in its feature's `longWrites`, and begin it with
 * `startLongWrite`. Arguments and steps are stored as JSON. In every chunk, `scope.now` is when it was asked for.
 */
export type LongWrite<Args extends OfSheet = OfSheet, Step = unknown> = {
  name: string;
  /** Shown beside its progress, such as "Updating from a file". */
  label(args: Args): string;
  /** Steps to a transaction. Everybody's edits wait while one replicates. */
  chunkSize: number;
  canStop?(args: Args): boolean;
  /**
   * Works out what to write, usually a step for each record, and refuses if the whole would not fit. It writes nothing,
   * and may refuse after its last step. Without it, the steps that the write was started with stand, however long it waits.
   */
  plan?(scope: ServerScope, args: Args): Promise<Steps<Step>> | Steps<Step>;
  /** People go on editing, so it locks its records and looks at them again. It may give the number that it left alone. */
  write(scope: ServerScope, steps: Step[], args: Args): Promise<number | undefined>;
};

declare module '../../core/feature.ts' {
  interface Feature {
    longWrites?: readonly LongWrite[];
  }
}
