import {execFileSync} from 'node:child_process';
import {afterEach, beforeEach, describe, expect, test, vi} from 'vitest';
import {preload} from './node-children.ts';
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

test('the installed Zero has both places where the preload adds a call', () => {
  const services = new URL('../../zero-cache/src/services/', import.meta.resolve('@rocicorp/zero'));
  const script = `
    const {ViewSyncerService} = await import('${services}view-syncer/view-syncer.js');
    const {PusherService} = await import('${services}mutagen/pusher.js');
    console.log(String(ViewSyncerService.prototype.run), String(PusherService.prototype.enqueuePush));`;
  const code = execFileSync(process.execPath, [preload('pacing'), '--input-type=module', '--eval', script]).toString();
  expect(code.match(/pacing\.\w+\(this\.id\)/g)).toEqual(['pacing.afterTurn(this.id)', 'pacing.acted(this.id)']);
});
