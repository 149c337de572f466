import {expect, test} from 'vitest';
import {createSlots} from './slots.ts';
import {get, serve, testClient, textOrCause} from './testing/loopback.ts';

const site = () => serve((_, response) => response.end('page'));
const page = (origin: string, path = '/') => get(origin + path, {crawl: true});

test('a slot passes on in order, also when its work fails', async () => {
  const slots = createSlots(1);
  const log = [];
  const work = (name: string) =>
    slots(async () => {
      log.push(`${name} starts`);
      await Promise.resolve();
      log.push(`${name} ends`);
      if (name === 'a') throw new Error('Broken');
    });
  await Promise.allSettled(['a', 'b', 'c'].map(work));
  expect(log).toEqual(['a starts', 'a ends', 'b starts', 'b ends', 'c starts', 'c ends']);
});

test('of those waiting, the lowest rank goes first', async () => {
  const slots = createSlots(1);
  const order = [];
  await Promise.all([9, 3, 1, 2].map(rank => slots(async () => order.push(rank), rank)));
  expect(order).toEqual([9, 1, 2, 3]);
});

test('a request that is letting its site rest leaves its slot to another site', async () => {
  const [resting, other] = [await site(), await site()];
  const client = testClient({limits: {paceMs: 600_000}});
  const stop = new AbortController();
  const options = {slots: createSlots(1), signal: stop.signal};
  await client.send(page(resting.origin), options);
  const waiting = client.send(page(resting.origin, '/second'), options);
  expect(textOrCause(await client.send(page(other.origin), options))).toBe('page');
  stop.abort();
  expect((await waiting).ok).toBe(false);
  expect(resting.paths()).toEqual(['/robots.txt', '/']);
});

test('robots.txt takes a slot, and a turn at the site is booked only while one is held', async () => {
  const log = [];
  const {origin} = await serve((request, response) => {
    log.push(request.url);
    response.end();
  });
  const slots = work => {
    log.push('take');
    return work().finally(() => log.push('give'));
  };
  await testClient({pace: async () => void log.push('turn')}).send(page(origin), {slots});
  expect(log).toEqual(['take', '/robots.txt', 'give', 'take', 'turn', '/', 'give']);
});
