import PQueue from 'p-queue';

/** Runs `work` once one of a fixed number of slots is free. The lowest `rank` goes first, then the first to come. */
export type Slots = <Result>(work: () => Promise<Result>, rank?: number) => Promise<Result>;

export const UNLIMITED: Slots = work => work();

export function createSlots(concurrency: number): Slots {
  const queue = new PQueue({concurrency});
  return (work, rank = 0) => queue.add(work, {priority: -rank});
}
