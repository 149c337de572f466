/** Runs `work` once one of a fixed number of slots is free, first come first served. */
export type Slots = <Result>(work: () => Promise<Result>) => Promise<Result>;

export const UNLIMITED: Slots = work => work();

export function createSlots(count: number): Slots {
  let free = count;
  const waiting: (() => void)[] = [];
  return async work => {
    if (free > 0) free--;
    else await new Promise<void>(resolve => waiting.push(resolve));
    try {
      return await work();
    } finally {
      const next = waiting.shift();
      if (next) next();
      else free++;
    }
  };
}
