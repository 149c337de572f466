import type {MiddlewareHandler} from 'hono';
import {RateLimiterMemory} from 'rate-limiter-flexible';
import type {AppEnv} from './context.ts';
import {errorReply} from './errors.ts';
import {secondsToWait} from './rate-limit.ts';

export const REQUESTS_A_MINUTE = 3000;

/** Far above what a person or a sensible script sends, so it only stops a loop that has run away. */
export function limitRequests(): MiddlewareHandler<AppEnv> {
  const requests = new RateLimiterMemory({points: REQUESTS_A_MINUTE, duration: 60});
  return async (c, next) => {
    const wait = await secondsToWait(requests, c.var.actor.userId ?? '');
    if (!wait) return next();
    c.header('retry-after', String(wait));
    return errorReply(
      c,
      'too-many',
      `You have sent more than ${REQUESTS_A_MINUTE} requests in a minute. Wait ${wait} s.`,
    );
  };
}
