const BREAK_MS = 120_000;
const LEAST_DECISIONS = 3;

/** Decisions a minute since the last break, or null when there are too few. `times` is newest first. */
export function decisionsAMinute(times: readonly number[], now: number): number | null {
  // A bulk action stamps all its items alike, and counts once.
  const distinct = [...new Set(times)];
  const pause = distinct.findIndex((time, index) => (distinct[index - 1] ?? now) - time > BREAK_MS);
  const spell = pause < 0 ? distinct : distinct.slice(0, pause);
  if (spell.length < LEAST_DECISIONS) return null;
  return Math.max(1, Math.round(((spell.length - 1) * 60_000) / (Math.max(...spell) - Math.min(...spell))));
}
