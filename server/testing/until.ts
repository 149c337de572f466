import {setTimeout as sleep} from 'node:timers/promises';

/** Reads until the value is truthy. */
export async function until<Value>(
  read: () => Promise<Value> | Value,
  what: unknown = read,
): Promise<NonNullable<Value>> {
  for (let tries = 0; tries < 1500; tries++) {
    const value = await read();
    if (value) return value;
    await sleep(30);
  }
  throw new Error(`Gave up waiting for ${what}`);
}
