import {looksLikePost, navigationReason} from '../../pages/article-url.ts';
import {matchSection, type SectionKind} from '../../pages/section-words.ts';
import {fold, pathSegments, phrases} from '../../pages/words.ts';

export type IndexLink = {
  url: string;
  /** The link's words, or a search hit's title. */
  text: string;
  /** The organisation's name, so that "Acme news" counts as plain "news". */
  name?: string;
};
export type IndexScore = {score: number; reasons: string[]; kind: SectionKind | null};
type Signal = {kind: SectionKind; strength: number};

/** How likely each kind of list is to be the one where an organisation posts its news. */
const WORTH: Record<SectionKind, number> = {
  news: 76,
  blog: 72,
  press: 67,
  updates: 62,
  stories: 59,
  articles: 55,
  media: 46,
  publications: 28,
};
const NOT_A_LIST =
  phrases(`newsletter*, e news, enews, subscribe, subscription*, sign up, signup, register, login, log in,
  email, mailing, alerts, rss, feed, feeds, kit, kits, contact, contacts, inquiries, enquiries, submit, share, tell,
  social media, gallery, photos, logos, policy, guidelines, library, shop, product, products, cart, wp content, wp admin,
  abonn*, anmeld*, pressekontakt, kontakt, verteiler, presseverteiler, inscri*, suscri*, iscri*, aanmelden, contacto, contatti`);
const NEVER_A_PAGE = /\.(?:pdf|docx?|xlsx?|pptx?|zip|jpe?g|png|gif|svg|webp|mp[34]|xml|rss|atom|json|ics)$/i;
const WRAPPER = /^(?:[a-z]{2}(?:[-_][a-z]{2})?|category|pages?|about(?:-us)?|site|web|content)$/i;
const PAGE_PARAMETER = /^(?:page|section|view|module|category_name|post_type|q)$/;
const NOTHING: IndexScore = {score: 0, reasons: [], kind: null};

function signal(words: string, own: Set<string>): Signal | null {
  const match = matchSection(words);
  if (!match) return null;
  const others = match.rest.filter(word => !own.has(word)).length;
  const strength = [1, 0.78, 0.6, 0.3][others] ?? 0;
  return strength ? {kind: match.kind, strength} : null;
}

const worth = (found: Signal | null): number => (found ? WORTH[found.kind] * found.strength : 0);
const splitCase = (text: string): string => text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2');

/** How much a link's words and address alone suggest a list of news, from 0 to about 85. It does not ask whose site it is. */
export function scoreIndexLink({url: address, text, name = ''}: IndexLink): IndexScore {
  const url = URL.parse(address);
  if (!url || NEVER_A_PAGE.test(url.pathname)) return NOTHING;
  const labels = url.hostname.replace(/^www\./, '').split('.');
  const parts = pathSegments(url).filter((part, at) => at > 0 || !/^[a-z]{2}(?:-[a-z]{2})?$/.test(part));
  const named = [...url.searchParams].find(([key, value]) => PAGE_PARAMETER.test(key) && !/^\d*$/.test(value))?.[1];
  const subdomain = labels.length > 2 ? (labels[0] ?? '') : '';
  const last = splitCase(named ?? parts.at(-1) ?? (url.search ? '' : subdomain));

  // A title such as "News | Acme Trust" is judged by its best part.
  const titleParts = text.split(/\s[|–—·:-]\s/);
  if (!matchSection(last) && !titleParts.some(matchSection)) return NOTHING;
  const own = new Set(fold(`${name} ${labels.join(' ')}`).split(' '));
  own.add(fold(name).replace(/(\S)\S* ?/g, '$1'));
  const byText = titleParts
    .map(part => signal(part, own))
    .reduce((best, next) => (worth(next) > worth(best) ? next : best));
  const byPath = signal(last, own);
  const lead = worth(byText) >= worth(byPath) ? byText : byPath;
  if (!lead) return NOTHING;
  const plainPath = byPath?.strength === 1;
  if (NOT_A_LIST.test(fold(last)) || (!plainPath && byText?.strength !== 1 && NOT_A_LIST.test(fold(text))))
    return NOTHING;
  const numbered = /^\d+$/.test(last) && byText?.strength === 1;
  if (!plainPath && !numbered && looksLikePost(address) && !(byText?.strength === 1 && byPath)) return NOTHING;

  let score = worth(lead);
  if (byText && byPath) score += 7 * Math.min(byText.strength, byPath.strength);
  else score -= byText ? 3 : 9;
  if (byText && byPath) score -= Math.abs(worth(byText) - worth(byPath)) / 5;
  score -=
    3 * Math.max(0, parts.slice(0, -1).filter(part => !WRAPPER.test(part)).length - 1) + (parts.length > 1 ? 1 : 0);
  const navigation = navigationReason(address) ?? '';
  if (navigation === 'pagination' && !byPath) return NOTHING;
  if (/pagination|archive|tag|author|search/.test(navigation)) score -= 14;
  else if (url.search && byPath && !named) score -= 4;
  if (NOT_A_LIST.test(fold(`${parts.slice(0, -1).join(' ')} ${byText?.strength === 1 ? '' : text}`))) score -= 8;
  if (/\barchi[ve]/.test(fold(`${last} ${text}`))) score -= 6;

  const reasons = [byText ? `named like a ${LABEL[byText.kind]}` : `address of a ${LABEL[lead.kind]}`];
  return {score: Math.max(0, Math.round(score)), reasons, kind: lead.kind};
}

const LABEL: Record<SectionKind, string> = {
  news: 'news page',
  blog: 'blog',
  press: 'press page',
  updates: 'page of updates',
  stories: 'page of stories',
  articles: 'list of articles',
  media: 'media page',
  publications: 'list of publications',
};
