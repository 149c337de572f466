export const [SMALL, MEDIUM, LARGE] = [10_000, 100_000, 1_000_000];
export const SIZES = [SMALL, MEDIUM, LARGE];

/** The floor syncs its whole sheet, which no browser can do with a million rows. */
export const floorSizeFor = (size: number): number => (size === LARGE ? SMALL : size);

/** How many samples each measure takes. */
export type Effort = {
  /** Of what takes seconds at any size: opening and importing. */
  slowRounds: number;
  /** Of what is asked of OpenRefine too, after some that warm the code up. */
  rounds: number;
  warmUps: number;
  keys: number;
  frames: number;
  crowdMs: number;
  firedRows: number;
};

const USUAL: Effort = {slowRounds: 3, rounds: 7, warmUps: 2, keys: 41, frames: 600, crowdMs: 60_000, firedRows: 2000};
const BRIEF: Effort = {slowRounds: 1, rounds: 3, warmUps: 1, keys: 9, frames: 200, crowdMs: 30_000, firedRows: 160};

export function effortFor(size: number, isBrief: boolean): Effort {
  if (isBrief) return BRIEF;
  return {...USUAL, ...(size === LARGE && {rounds: 3, warmUps: 1})};
}
