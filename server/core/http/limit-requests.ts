import type {MiddlewareHandler} from 'hono';
import type {AppEnv} from './context.ts';
import {errorReply} from './errors.ts';
import {createRateLimit} from './rate-limit.ts';

export const REQUESTS_A_MINUTE = 3000;

/** Far above what a person or a sensible script sends, so it only stops a loop that has run away. */
export function limitRequests(): MiddlewareHandler<AppEnv> {
  const requests = createRateLimit(REQUESTS_A_MINUTE, 60);
  return async (c, next) => {
    const wait = requests.take(c.var.actor.userId ?? '');
    if (!wait) return next();
    c.header('retry-after', String(wait));
    return errorReply(
      c,
      'too-many',
      `You have sent more than ${REQUESTS_A_MINUTE} requests in a minute. Wait ${wait} s.`,
    );
  };
}
