const MOST_KEYS = 50_000;

/** Counts tries per key in fixed windows, in this process. `take` gives the seconds to wait, or 0 to go ahead. */
export function createRateLimit(
  most: number,
  windowSeconds: number,
): {take(key: string): number; clear(key: string): void} {
  const windows = new Map<string, {count: number; endsAt: number}>();
  return {
    take(key) {
      const now = Date.now();
      // Windows are stored in the order they began, so the ended ones come first.
      for (const [oldest, {endsAt}] of windows) {
        if (endsAt > now && windows.size < MOST_KEYS) break;
        windows.delete(oldest);
      }
      const window = windows.get(key) ?? {count: 0, endsAt: now + windowSeconds * 1000};
      windows.set(key, window);
      return ++window.count > most ? Math.ceil((window.endsAt - now) / 1000) : 0;
    },
    clear: key => void windows.delete(key),
  };
}
