import {expect, test} from 'vitest';
import {createMemoryPace} from './pace.ts';

test('a host that must wait holds up no other, and the wait can be stopped', async () => {
  const pace = createMemoryPace();
  const stop = new AbortController();
  await pace('slow', 3_600_000);
  const second = pace('slow', 3_600_000, stop.signal);
  await Promise.all([pace('quick', 1), pace('quick', 1)]);
  stop.abort();
  await expect(second).rejects.toThrow(/abort/i);
});
