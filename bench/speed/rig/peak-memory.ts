import {residentMegabytes} from './processes.ts';

const SAMPLE_MS = 250;

/** The most that some processes, with those that they start, hold while `act` runs. */
export async function peakMegabytes(pids: readonly number[], act: () => Promise<unknown>): Promise<number> {
  let peak = 0;
  const sample = (): number => (peak = Math.max(peak, residentMegabytes(pids)));
  const timer = setInterval(sample, SAMPLE_MS);
  await act().finally(() => clearInterval(timer));
  if (sample() === 0) throw new Error(`The processes ${pids.join(', ')} are not running.`);
  return peak;
}
