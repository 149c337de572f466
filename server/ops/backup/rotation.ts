const DAY = 86_400_000;
const WEEKS_KEPT = 4;

/** Of backups' times, those to keep: the newest of each of the last `days` days that have one, and of four weeks. */
export function timesKept(times: readonly number[], days: number): Set<number> {
  const newestFirst = times.toSorted((a, b) => b - a);
  const newestOfEach = (period: number, most: number): number[] =>
    [...Map.groupBy(newestFirst, time => Math.floor(time / period)).values()]
      .slice(0, most)
      .flatMap(group => group.slice(0, 1));
  return new Set([...newestOfEach(DAY, days), ...newestOfEach(7 * DAY, WEEKS_KEPT)]);
}
