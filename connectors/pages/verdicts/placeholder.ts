import {isWebUrl} from '../../../zero-schema/core/links/url-key.ts';
import {decoded} from '../words.ts';

/** The ".example" top-level domain is not here, because the sample sites live under it. */
const STAND_IN_HOST =
  /(?:^|\.)(?:example\.(?:com|org|net|edu)|(?:your|my)-?(?:domain|website|site|company)\.com|placeholder\.(?:com|org|url)|invalid)\.?$/;
const STAND_IN_PARTS: [RegExp, string][] = [
  [/\{[\w\s.…-]*\}|<[\w\s-]+>|\[(?:insert|your|id|slug|url|link)[\w\s-]*\]/i, 'a blank that was never filled in'],
  [/(?<![a-z])x{5,}(?![a-z])/i, 'a row of Xs in place of an identifier'],
  [
    /\/path\/to\/|\/placeholder(?:[-_](?:url|link|id))?\/?$|\/(?:insert|your)[-_](?:url|link)(?:[-_]here)?\b/i,
    'a stand-in path',
  ],
  [/\/(?:\.{3}|…)(?:\/|$)|…$/, 'an ellipsis in place of its path'],
];

/** Why an address is not worth fetching, or null when it is. */
export function placeholderReason(address: string): string | null {
  if (!isWebUrl(address)) return 'This is not a web address.';
  const {hostname, pathname, search} = new URL(address);
  if (STAND_IN_HOST.test(hostname)) return `${hostname} is a placeholder, not a real site.`;
  const found = STAND_IN_PARTS.find(([pattern]) => pattern.test(decoded(hostname + pathname + search)));
  return found ? `The address is a placeholder: it has ${found[1]}.` : null;
}
