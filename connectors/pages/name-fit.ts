import {getDomainWithoutSuffix} from 'tldts';
import {siteKey} from './own-site.ts';
import {fold, phrases} from './words.ts';

export type Organisation = {name: string; website: string};

const SMALL = phrases('the, of, for, and, in, de, la, le, du, des, der, die, das, und, für, di, del, van, et, y, e, v');
const GENERIC = phrases(`foundation, fund, trust, association, society, institute, university, centre, center, council,
  group, project, community, national, international, official, charity, charitable, inc, ltd, llc, gmbh, ag, ev, org,
  stiftung, verein, fondation, fundación, fondazione, fundação, stichting`);

const nameWords = (name: string): string[] =>
  fold(name)
    .split(' ')
    .filter(word => word && !SMALL.test(word));

/** The words that set a name apart from others. */
export function distinctiveWords(name: string): string[] {
  const words = nameWords(name);
  const distinctive = words.filter(word => !GENERIC.test(word));
  return distinctive.length ? distinctive : words;
}

export const compact = (text: string): string => fold(text).replaceAll(' ', '');

/** The word that names a site: "acme" in www.acme.org.uk, acme.wordpress.com or medium.com/@acme. */
export function siteLabel(address: string): string {
  const [host = '', tenant] = (siteKey(address) ?? '').split('/');
  return compact(tenant || (getDomainWithoutSuffix(host) ? (host.split('.')[0] ?? '') : ''));
}

/** How well a handle or a domain's label fits an organisation, from 0 to 1. */
export function nameFit(handle: string, {name, website}: Organisation): number {
  const given = compact(handle);
  if (given.length < 2) return 0;
  const initials = nameWords(name)
    .map(word => word[0])
    .join('');
  const wholes = [siteLabel(website), compact(name), distinctiveWords(name).join('')].filter(whole => whole.length > 1);
  if (wholes.includes(given)) return 1;
  if (given === initials) return 0.9;
  const closeness = Math.max(0, ...[...wholes, initials].map(whole => overlap(given, whole)));
  const words = distinctiveWords(name).filter(word => word.length > 2);
  const share = words.filter(word => given.includes(word.slice(0, 6))).length / Math.max(1, words.length);
  return Math.max(closeness, share && 0.35 + 0.45 * share);
}

function overlap(a: string, b: string): number {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  const held =
    short.length > 3 ? long.includes(short) : short.length === 3 && (long.startsWith(short) || long.endsWith(short));
  return held ? 0.55 + (0.35 * short.length) / long.length : 0;
}
