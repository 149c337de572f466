/** Runs `work` once one of a fixed number of slots is free. The lowest `rank` goes first, then the first to come. */
export type Slots = <Result>(work: () => Promise<Result>, rank?: number) => Promise<Result>;

export const UNLIMITED: Slots = work => work();

export function createSlots(count: number): Slots {
  let free = count;
  const waiting: {rank: number; start(): void}[] = [];
  return async (work, rank = 0) => {
    if (free > 0) free--;
    else {
      const place = waiting.findLastIndex(other => other.rank <= rank) + 1;
      await new Promise<void>(start => waiting.splice(place, 0, {rank, start}));
    }
    try {
      return await work();
    } finally {
      const next = waiting.shift();
      if (next) next.start();
      else free++;
    }
  };
}
