/** How far apart two people are sent when they have met on one item. */
const STRIDE = 3;

/**
 * Which of the waiting items to show after the one just decided. It passes over those that colleagues are reading.
 * Two people on one item would both go to the next, so the one whose id sorts later goes further.
 */
export function steer(
  waitingIds: readonly string[],
  fromId: string | undefined,
  readers: ReadonlyMap<string, string>,
  userId: string,
): string | undefined {
  const free = waitingIds.filter(id => !readers.has(id));
  const companion = fromId && readers.get(fromId);
  const skip = companion && companion < userId ? Math.min(STRIDE, free.length - 1) : 0;
  return free[skip] ?? waitingIds[0];
}
