import {setImmediate as breathe} from 'node:timers/promises';

type Compare = (a: number, b: number) => number;

/** About 20 ms of work. */
const AT_ONCE = 16_384;

async function merge(left: Int32Array, right: Int32Array, compare: Compare): Promise<Int32Array> {
  const merged = new Int32Array(left.length + right.length);
  for (let [l, r] = [0, 0]; l + r < merged.length; ) {
    const [a, b] = [left[l], right[r]];
    const at = l + r;
    if (a !== undefined && (b === undefined || compare(a, b) <= 0)) {
      merged[at] = a;
      l++;
    } else {
      merged[at] = b ?? 0;
      r++;
    }
    if (at % (4 * AT_ONCE) === 0) await breathe();
  }
  return merged;
}

/** A sorted copy, in which ties keep their order. It sorts a little at a time, so that edits do not wait for it. */
export async function sortPlaces(places: Int32Array, compare: Compare): Promise<Int32Array> {
  if (places.length <= AT_ONCE) return Int32Array.from(Array.from(places).sort(compare));
  await breathe();
  const half = places.length >> 1;
  const left = await sortPlaces(places.subarray(0, half), compare);
  return merge(left, await sortPlaces(places.subarray(half), compare), compare);
}
