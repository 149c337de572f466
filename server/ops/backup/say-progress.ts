import type {OnProgress} from './format.ts';

const EVERY_MS = 5000;

/** Says nothing of work that ends within a few seconds. */
export function sayProgress(doing: string, say: (line: string) => void): OnProgress {
  let saidAt = performance.now();
  return share => {
    if (performance.now() - saidAt < EVERY_MS) return;
    saidAt = performance.now();
    say(`${doing}: ${Math.floor(100 * share)}%`);
  };
}
