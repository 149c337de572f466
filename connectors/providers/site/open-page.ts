import {urlKey} from '../../../zero-schema/core/links/url-key.ts';
import {oncePerText} from '../../../zero-schema/core/remember.ts';
import type {FailureCause} from '../../../zero-schema/sheets/targets/outcome.ts';
import type {OutboundRequest, Reply} from '../../connector.ts';
import {parseRetryAfter} from '../../http/retry-after.ts';
import {attributes} from '../../pages/elements.ts';
import {type Page, resolveUrl, visibleText} from '../../pages/load-page.ts';
import {type Obstacle, obstacleOf} from '../../pages/obstacle.ts';
import {skimPage} from '../../pages/skim-page.ts';
import {goneWording} from '../../pages/soft-404.ts';

/** A part of a conversation, which ends with a value for the part that called it. */
export type Steps<Result> = Generator<OutboundRequest, Result, Reply>;
export type Unopened = {
  ok: false;
  cause: FailureCause /** A few words, such as "answered 403". */;
  why: string;
  retryAfterSeconds?: number;
  page?: Page;
  isShell?: boolean;
};
export type Opened = {ok: true; page: Page} | Unopened;

const MOST_FORWARDS = 3;
const OBSTACLES: Record<Obstacle, [FailureCause, string]> = {
  'bot-wall': ['blocked', 'shows a check for robots'],
  parked: ['gone', 'is a parked domain'],
  placeholder: ['service-down', 'shows only a placeholder'],
  'needs-script': ['unreadable', 'shows nothing without JavaScript'],
  empty: ['unreadable', 'is empty'],
};

export const crawl = (url: string, purpose: string): OutboundRequest => ({method: 'GET', url, purpose, crawl: true});

export const drawing = (url: string, purpose: string): OutboundRequest => ({
  ...crawl(url, `${purpose}, drawn in Chromium`),
  draw: true,
});

function causeOfStatus(status: number): FailureCause {
  if (status === 429) return 'throttled';
  if (status === 404 || status === 410) return 'gone';
  if (status === 408 || status === 504) return 'timeout';
  return status >= 400 && (status < 500 || status === 999) ? 'blocked' : 'service-down';
}

/** Judges a reply by its body as well as its status. */
export function readReply(reply: Reply, now: Date): Opened {
  if (!reply.ok)
    return {ok: false, cause: reply.cause, why: `could not be opened: ${reply.message.replace(/\.$/, '')}`};
  const {status, headers} = reply;
  const type = headers['content-type']?.split(';')[0] ?? '';
  const page = /html|^text\/plain|^$/i.test(type) ? skimPage(reply) : undefined;
  const obstacle = page && obstacleOf(page);
  if (status < 200 || status >= 300) {
    const retryAfterSeconds = parseRetryAfter(headers, now);
    const busy = status === 429 || (status === 503 && retryAfterSeconds !== undefined);
    if (busy) return {ok: false, cause: 'throttled', why: `answered ${status}`, retryAfterSeconds};
    return {ok: false, cause: obstacle === 'bot-wall' ? 'blocked' : causeOfStatus(status), why: `answered ${status}`};
  }
  if (!page) return {ok: false, cause: 'unreadable', why: `is not a web page (${type})`};
  const gone = goneWording(page);
  if (gone) return {ok: false, cause: 'gone', why: `says “${gone}” (soft 404)`, page};
  return obstacle
    ? {
        ok: false,
        cause: OBSTACLES[obstacle][0],
        why: OBSTACLES[obstacle][1],
        page,
        isShell: obstacle === 'needs-script',
      }
    : {ok: true, page};
}

/** Where a page sends its visitors, by a meta refresh or by framing another. */
function forwardOf(page: Page): string | null {
  const refresh = /^\s*(\d+)[\d.]*\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i.exec(
    attributes(page, 'meta', 'content', each => each['http-equiv']?.toLowerCase() === 'refresh')[0] ?? '',
  );
  const prompt = refresh && (Number(refresh[1]) <= 1 || visibleText(page).length < 1000);
  const target = resolveUrl(prompt ? refresh[2] : attributes(page, 'frame', 'src').at(-1), page.url);
  return target && target !== page.address ? target : null;
}

export function* openPage(url: string, purpose: string, now: Date): Steps<Opened> {
  return yield* followForwards(yield crawl(url, purpose), purpose, now);
}

export function* followForwards(reply: Reply, purpose: string, now: Date): Steps<Opened> {
  let opened = readReply(reply, now);
  for (let forwards = 0; opened.page && (opened.ok || opened.cause !== 'blocked'); forwards++) {
    const target = forwardOf(opened.page);
    if (!target) break;
    if (forwards === MOST_FORWARDS) return {ok: false, cause: 'redirect-loop', why: 'forwards in a circle'};
    opened = readReply(yield crawl(target, `${purpose}, forwarded`), now);
  }
  if (opened.ok || !opened.isShell || !opened.page) return opened;
  const drawn = yield drawing(opened.page.address, purpose);
  return drawn.ok ? readReply(drawn, now) : {...opened, why: `${opened.why}. ${drawn.message.replace(/\.$/, '')}`};
}

export const isSameAddress = (a: string, b: string): boolean => pageKey(a) === pageKey(b);

/** Like `urlKey`, but a folder and its index file are one page, in any case of letters. */
export const pageKey = oncePerText((url: string): string =>
  urlKey(url.replace(/\/(?:index|default)\.\w+(?=$|#)/i, '/')).toLowerCase(),
);
