export const SAMPLE_SIZE = 20;

const Z = 1.96;

/** Wilson's 95% interval for the share that is right, in whole percent. It stays honest for small and perfect samples. */
export function likelyShare(right: number, judged: number): [least: number, most: number] {
  const middle = (right + Z ** 2 / 2) / (judged + Z ** 2);
  const reach = (Z / (judged + Z ** 2)) * Math.sqrt((right * (judged - right)) / judged + Z ** 2 / 4);
  return [Math.abs(Math.round(100 * (middle - reach))), Math.round(100 * (middle + reach))];
}
