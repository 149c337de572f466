import {bareHost} from '../../../zero-schema/core/links/url-key.ts';
import {fieldOf} from '../../../zero-schema/sheets/fields/fields.ts';
import type {ConnectorInput, FoundItem} from '../../connector.ts';
import {siteLabel} from '../../pages/name-fit.ts';
import {parseProfile} from '../profiles/profile-url.ts';
import {isSameName, labelFit, textFit, titleParts} from './name-match.ts';
import {drop, type Judge, type JudgedHit, lowerRivals, scored} from './verdict.ts';

const hostsIn = (text: string): string[] => text.match(/[\w-]+(?:\.[\w-]+)+/g)?.map(bareHost) ?? [];

function judgeHit(hit: FoundItem, input: ConnectorInput): JudgedHit {
  const {name, website} = input;
  const {reads} = fieldOf(input);
  const profile = parseProfile(hit.url);
  if (reads.by !== 'profile' || profile?.platform !== reads.platform)
    return drop(hit, 'not a profile on this platform');

  const domain = bareHost(URL.parse(website ?? '')?.hostname ?? '');
  const handle = profile.handle.replace(/\.bsky\.social$|@.*$/, '');
  const [shownName = ''] = titleParts(hit.title);
  // "Friends of Acme Trust" has the whole name, and is someone else.
  const byTitle = isSameName(name, shownName) ? 1 : 0.5 * textFit(name, shownName);
  const byName = labelFit(name, handle);
  const byLabel = website && labelFit(siteLabel(website), handle) === 1 ? 0.9 : 0;
  const isDomain = profile.platform === 'bluesky' && bareHost(handle) === domain;
  const byHandle = isDomain ? 1 : Math.max(byName, byLabel);
  const byDomain = isDomain || hostsIn(`${hit.title} ${hit.excerpt ?? ''}`).includes(domain);

  if (profile.url.includes('linkedin.com/in/') && byTitle < 1) return drop(hit, 'of a person');
  if (!byTitle && byHandle < 0.6) return drop(hit, 'under another name');
  return scored({...hit, url: profile.url}, 15 + 38 * byTitle + 25 * byHandle + (byDomain ? 25 : 0), [
    byTitle > 0 && (byTitle === 1 ? 'has the same name' : 'has a similar name'),
    byHandle > 0 && (byName >= byHandle ? 'handle fits the name' : 'handle fits the domain'),
    byDomain && 'names the organisation’s domain',
  ]);
}

export const judgeProfile: Judge = (hits, input) =>
  lowerRivals(
    hits.map(hit => judgeHit(hit, input)),
    url => url.toLowerCase(),
  );
