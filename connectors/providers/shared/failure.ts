import type {FailureCause} from '../../../zero-schema/sheets/targets/outcome.ts';
import type {ConnectorInput, FailedRequest, HttpReply, Interpretation} from '../../connector.ts';
import {parseRetryAfter} from '../../http/retry-after.ts';
import {loadPage} from '../../pages/load-page.ts';
import {type Obstacle, obstacleOf} from '../../pages/obstacle.ts';
import {bodyText} from './reply.ts';
import {shorten} from './text.ts';

const ADVICE: Partial<Record<FailureCause, string>> = {
  'bad-input': 'Correct the cell or the pack’s template, then fire again.',
  'needs-setup': 'Check this connector’s address and key in the connector settings.',
  'bad-key': 'Enter a working key in the connector settings.',
  'no-credit': 'Top up the account or wait for its allowance to renew. Free connectors still work.',
  'over-budget': 'Raise the spending cap, or use a free connector.',
  throttled: 'Wait, then fire again.',
  blocked: 'Try again later, or try another connector.',
  robots: 'The site asks robots to stay out. Try a search connector, or open the page yourself.',
  'refused-address': 'Correct the address. A private host must be listed in WINNOW_ALLOW_HOSTS.',
  dns: 'Check the spelling of the address, and that this server is online.',
  connection: 'Check the address, then fire again.',
  tls: 'The certificate cannot be trusted. Check the address, or try another connector.',
  gone: 'Correct the address, or look for an archived copy with Wayback.',
  'bad-query': 'Correct the query in the preview, then fire again.',
  unreadable: 'Read the raw reply in the receipt, and check that the address is right.',
  'service-down': 'Fire again later, or try another connector.',
  timeout: 'Fire again later, or try another connector.',
};

export function failure(cause: FailureCause, reason: string, advice?: string): Interpretation {
  return {
    outcome: cause === 'throttled' ? 'rate_limited' : 'error',
    reason,
    items: [],
    cause,
    advice: advice ?? ADVICE[cause] ?? 'Read the receipt, or try another connector.',
  };
}

/** Ends a sentence with the service's own words, when it gave any. */
export const saying = (sentence: string, words?: string | null): string =>
  words?.trim() ? `${sentence}: ${shorten(words, 240)}` : `${sentence}.`;

export const transportFailure = ({cause, message}: FailedRequest): Interpretation => failure(cause, message);

export const isSuccess = (status: number): boolean => status >= 200 && status < 300;

const CONSENT_FORM = /action="https:\/\/consent\.(?:google|youtube)\./;

/** Judged by the body, since feeds and plain sentences are often labelled as HTML. */
const isHtml = (reply: HttpReply): boolean => /<(?:!doctype html|html|head|body)[\s>]/i.test(bodyText(reply));

/** What stands in for the real reply, if it is a challenge, a consent page or a site that is not there. */
function obstacleIn(reply: HttpReply): Obstacle | null {
  if (!isHtml(reply)) return null;
  return CONSENT_FORM.test(bodyText(reply)) ? 'bot-wall' : obstacleOf(loadPage(reply));
}

/** A page of a working site, from which something may be concluded. */
export const isWebPage = (reply: HttpReply): boolean =>
  isSuccess(reply.status) && isHtml(reply) && !['bot-wall', 'parked', 'placeholder'].includes(obstacleIn(reply) ?? '');

/** What a status means when a page of somebody's site gives it. */
export function pageCause(status: number): FailureCause {
  if (status === 404 || status === 410) return 'gone';
  if (status === 429) return 'throttled';
  return status >= 500 || status === 408 ? 'service-down' : 'blocked';
}

/** A reply from somebody's site that is not what was asked for. */
export function pageFailure(what: string, reply: HttpReply): Interpretation {
  const obstacle = reply.status === 429 ? null : obstacleIn(reply);
  if (obstacle === 'bot-wall') return failure('blocked', `The site turned the request away (${reply.status}).`);
  if (obstacle === 'parked') return failure('gone', 'The domain is parked or for sale.');
  if (obstacle === 'placeholder') return failure('service-down', 'The site shows only a placeholder.');
  if (isSuccess(reply.status)) return failure('unreadable', `The reply could not be read as ${what}.`);
  return failure(pageCause(reply.status), `The site answered ${reply.status} when asked for ${what}.`);
}

export type Service = {name: string; keyed: boolean};

/** A reply from a service's API that holds no results. `words` is the service's own message. */
export function serviceFailure({name, keyed}: Service, reply: HttpReply, words?: string | null): Interpretation {
  const {status} = reply;
  const because = (cause: FailureCause, sentence: string): Interpretation => ({
    ...failure(cause, saying(`${name} ${sentence}`, words)),
    // Behind a gateway that gave up waiting, the service may still have done the work.
    credits: isSuccess(status) || status === 504 ? undefined : 0,
  });
  if (status === 429) return because('throttled', 'is limiting requests');
  if (obstacleIn(reply) === 'bot-wall') return because('blocked', 'answered with a check for robots or a consent page');
  if (isSuccess(status)) {
    return words ? because('service-down', 'reported a failure') : because('unreadable', 'sent an unreadable reply');
  }
  if (keyed && (status === 401 || (status === 403 && words))) return because('bad-key', 'rejected the key');
  if (status === 402) return because('no-credit', 'says the account is out of credit');
  if (status === 401 || status === 403 || status === 451) return because('blocked', `refused access (${status})`);
  if (status === 408 || status === 504) return because('timeout', `timed out (${status})`);
  if (status >= 500) return because('service-down', `failed (${status})`);
  if (status < 400 || status === 404 || status === 405) {
    return because('needs-setup', `does not answer at this address (${status})`);
  }
  return because('bad-query', `refused the request (${status})`);
}

export function withRetryAfter(result: Interpretation, reply: HttpReply, {now}: ConnectorInput): Interpretation {
  const seconds = result.cause ? parseRetryAfter(reply.headers, now) : undefined;
  return seconds === undefined ? result : {...result, retryAfterSeconds: seconds};
}
