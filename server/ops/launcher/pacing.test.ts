import {afterEach, beforeEach, describe, expect, test, vi} from 'vitest';
import {Pacing} from './pacing.js';

describe('a rest between turns', () => {
  beforeEach(() => vi.useFakeTimers());
  afterEach(() => vi.useRealTimers());

  function busy(turns: number) {
    const pacing = new Pacing();
    for (let turn = 0; turn < turns; turn++) void pacing.afterTurn(`other ${turn}`);
    return pacing;
  }

  async function restOf(pacing: Pacing, meanwhile = () => {}) {
    const began = performance.now();
    const rested = pacing.afterTurn('mine').then(() => performance.now() - began);
    meanwhile();
    await vi.advanceTimersByTimeAsync(1000);
    return rested;
  }

  test('grows with the turns of the last second, up to a limit', async () => {
    expect(await restOf(busy(0))).toBe(0);
    expect(await restOf(busy(10))).toBe(80);
    const crowded = busy(500);
    expect(await restOf(crowded)).toBe(600);
    expect(await restOf(crowded)).toBe(0);
  });

  test('ends when the browser makes a change, and not when another does', async () => {
    const pacing = busy(100);
    expect(await restOf(pacing, () => setTimeout(() => pacing.acted('mine'), 30))).toBe(30);
    const other = busy(100);
    expect(await restOf(other, () => other.acted('other 1'))).toBe(600);
  });

  test('is skipped just after a change, and taken again later', async () => {
    const pacing = busy(100);
    pacing.acted('mine');
    const over = vi.fn();
    void pacing.afterTurn('mine').then(over);
    await vi.advanceTimersByTimeAsync(1);
    expect(over).toHaveBeenCalled();
    await vi.advanceTimersByTimeAsync(500);
    expect(await restOf(pacing)).toBe(600);
  });
});
