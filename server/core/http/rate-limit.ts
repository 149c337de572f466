import {type RateLimiterMemory, RateLimiterRes} from 'rate-limiter-flexible';

/** Counts one try, and gives the seconds to wait, or 0 to go ahead. */
export async function secondsToWait(limiter: RateLimiterMemory, key: string): Promise<number> {
  try {
    await limiter.consume(key);
    return 0;
  } catch (refusal) {
    if (!(refusal instanceof RateLimiterRes)) throw refusal;
    return Math.max(1, Math.ceil(refusal.msBeforeNext / 1000));
  }
}
