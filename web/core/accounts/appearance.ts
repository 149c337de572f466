/** Each carries white text at a contrast of 4.5 or more, and none is the accent colour. */
export const COLOURS = ['#c0268f', '#0f766e', '#b45309', '#7c3aed', '#be123c', '#0e7490', '#4d7c0f', '#86198f'];

export function initialsOf(name: string): string {
  const words = name.trim().split(/\s+/);
  const letters = words.length > 1 ? words.map(word => [...word][0]) : [...name.trim()];
  return letters.slice(0, 2).join('').toUpperCase();
}
