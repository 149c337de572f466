import type {Effort} from './sizes.ts';

export async function timed<Result>(act: () => Promise<Result>): Promise<[ms: number, result: Result]> {
  const began = performance.now();
  const result = await act();
  return [performance.now() - began, result];
}

/** The results of the rounds that follow the warming up. */
export async function repeat<Result>({warmUps, rounds}: Effort, round: () => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  while (results.length < warmUps + rounds) results.push(await round());
  return results.slice(warmUps);
}
