import type {RankerLabel} from './ranker.ts';

export type StoppingCurve = {
  /** The corners of the plot, from nothing read to the last decision. */
  points: {read: number; kept: number}[];
  read: number;
  kept: number;
  /** Items read since the last keeper. */
  dryRun: number;
  advice: 'too-early' | 'keep-going' | 'slowing' | 'can-stop';
  hint: string;
};

const LEAST_TO_JUDGE = 20;
const LEAST_DRY_RUN = 50;
/** How many times faster keepers must have come before the curve's knee than after it. */
const SLOWING_RATIO = 3;
const STOPPING_RATIO = 6;

/** Keepers found against items read, for decisions in the order they were made. */
export function stoppingCurve(decisions: readonly RankerLabel[]): StoppingCurve {
  const read = decisions.length;
  const found = decisions.flatMap((decision, index) => (decision === 'keep' ? [index + 1] : []));
  const kept = found.length;
  const dryRun = read - (found.at(-1) ?? 0);
  const points = [{read: 0, kept: 0}];
  for (const [before, at] of found.entries()) {
    if (points.at(-1)?.read !== at - 1) points.push({read: at - 1, kept: before});
    points.push({read: at, kept: before + 1});
  }
  if (dryRun) points.push({read, kept});

  const lead = (point: {read: number; kept: number}) => point.kept * read - point.read * kept;
  const knee = points.reduce((best, point) => (lead(point) > lead(best) ? point : best));
  // Both rates are padded, so that a lucky start or a short lull does not look like the end.
  const early = knee.kept / (knee.read + LEAST_TO_JUDGE / 2);
  const ratio = (early * (read - knee.read)) / (kept - knee.kept + 1);
  const say = (advice: StoppingCurve['advice'], hint: string) => ({points, read, kept, dryRun, advice, hint});

  if (read < LEAST_TO_JUDGE) return say('too-early', 'Too few decisions to tell when to stop.');
  if (!kept) return say('too-early', `No keepers in ${read} items. The brief or the search may need changing.`);
  if (ratio >= STOPPING_RATIO && dryRun >= Math.max(LEAST_DRY_RUN, read / 3)) {
    return say('can-stop', `No keepers in the last ${dryRun} items. You could stop here, though a few may remain.`);
  }
  if (ratio >= SLOWING_RATIO && read - knee.read >= LEAST_TO_JUDGE) {
    return say('slowing', `Keepers are thinning out: ${kept - knee.kept} in the last ${read - knee.read} items.`);
  }
  return say('keep-going', `${kept} kept of ${read} read, with no clear sign of running out. Keep going.`);
}
