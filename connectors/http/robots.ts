import robotsParser from 'robots-parser';
import type {FailedRequest, Reply} from '../connector.ts';
import {failed} from './failure.ts';
import type {HttpLimits} from './limits.ts';
import {PRODUCT} from './show-request.ts';
import type {Slots} from './slots.ts';

/** RFC 9309 asks crawlers to read at least 500 KiB. */
export const ROBOTS_BYTES = 512_000;

type Rules = {ok: true; parsed: ReturnType<typeof robotsParser>; lasting: boolean};
export type RobotsCheck = (url: URL, slots?: Slots) => Promise<{ok: true; crawlDelayMs: number} | FailedRequest>;

/** RFC 9309: "%7E" and "~" are one character, in a rule as in an address. */
const unescaped = (text: string): string =>
  text.replace(/%(?:[46][1-9a-f]|[57][0-9a]|3\d|2[de]|5f|7e)/gi, decodeURIComponent);

/** RFC 9309: a missing or forbidden file allows everything, and an unreachable one allows nothing. */
function readRules(address: URL, reply: Reply): Rules | FailedRequest {
  if (!reply.ok && reply.cause !== 'redirect-loop') return reply;
  if (reply.ok && reply.status >= 500) {
    return failed('service-down', `${address.host} is in trouble: its robots.txt answered ${reply.status}.`);
  }
  const text = reply.ok && reply.status < 300 ? new TextDecoder().decode(reply.body) : '';
  return {ok: true, parsed: robotsParser(address.href, unescaped(text)), lasting: !reply.ok || reply.status !== 429};
}

/** Each site's file is fetched once, however many ask at a time. Failures are not remembered. */
export function createRobotsCheck(
  fetchFile: (url: URL, slots?: Slots) => Promise<Reply>,
  limits: HttpLimits,
): RobotsCheck {
  const cache = new Map<string, {expires: number; rules: Promise<Rules | FailedRequest>}>();

  async function rulesFor(origin: string, slots?: Slots): Promise<Rules | FailedRequest> {
    let entry = cache.get(origin);
    if (!entry || entry.expires <= Date.now()) {
      const address = new URL('/robots.txt', origin);
      entry = {
        expires: Date.now() + limits.robotsMs,
        rules: fetchFile(address, slots).then(r => readRules(address, r)),
      };
    }
    // A Map keeps the order of insertion, so the site asked for longest ago comes first.
    cache.delete(origin);
    cache.set(origin, entry);
    if (cache.size > limits.robotsSites) cache.delete(cache.keys().next().value ?? '');
    const rules = await entry.rules;
    if (!rules.ok || !rules.lasting) cache.delete(origin);
    return rules;
  }

  return async (url, slots) => {
    if (url.pathname === '/robots.txt') return {ok: true, crawlDelayMs: 0};
    const rules = await rulesFor(url.origin, slots);
    if (!rules.ok) return rules;
    if (rules.parsed.isAllowed(unescaped(url.href), PRODUCT) === false) {
      return failed('robots', `The robots.txt of ${url.host} asks programs not to read ${url.pathname}.`);
    }
    const asked = (rules.parsed.getCrawlDelay(PRODUCT) ?? 0) * 1000;
    return {ok: true, crawlDelayMs: Math.min(asked, limits.maxCrawlDelayMs)};
  };
}
