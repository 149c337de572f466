import type {FailedRequest, HttpReply} from '../../connector.ts';
import type {Ruling} from './verdict.ts';

/** A name that does not exist is gone. A lookup that could not be made, like any other failure, proves nothing. */
export function ruleOnFailure({cause, message}: FailedRequest): Ruling {
  const isGone = cause === 'gone' || (cause === 'dns' && message.startsWith('No server is known'));
  return isGone ? {verdict: 'dead', reason: message} : {verdict: 'unchecked', reason: message, cause};
}

/** Null when the body has to decide. */
export function ruleOnStatus({status, headers}: HttpReply): Ruling | null {
  const unchecked = (cause: Ruling['cause'], what: string): Ruling => ({
    verdict: 'unchecked',
    cause,
    reason: `${what} (status ${status}).`,
  });
  if (headers['cf-mitigated'] || headers['x-amzn-waf-action']) {
    return unchecked('blocked', 'A bot check stands in front of the page');
  }
  if (status === 404 || status === 410) return {verdict: 'dead', reason: `The page is gone (status ${status}).`};
  if (status === 429) return unchecked('throttled', 'The site asked for fewer requests');
  if (status === 408 || status === 504) return unchecked('timeout', 'The site took too long');
  if (status >= 500 && status < 600) return unchecked('service-down', 'The site had an error of its own');
  if (status === 401 || status === 402) {
    return {verdict: 'verified-gated', reason: `The site asks for a sign-in or payment (status ${status}).`};
  }
  if (status >= 400) return unchecked('blocked', 'The site refused the request');
  return status >= 300 ? unchecked('unreadable', 'The site redirected to nowhere') : null;
}
