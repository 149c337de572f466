export async function timed<Result>(act: () => Promise<Result>): Promise<[ms: number, result: Result]> {
  const began = performance.now();
  const result = await act();
  return [performance.now() - began, result];
}
