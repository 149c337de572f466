import {urlKey} from '../../../zero-schema/core/links/url-key.ts';
import {type Category, WIRES} from '../../../zero-schema/review/entity-pulse/packs.ts';
import type {FoundItem} from '../../connector.ts';
import {navigationReason} from '../../pages/article-url.ts';
import {isOwnSite} from '../../pages/own-site.ts';
import {matchSection} from '../../pages/section-words.ts';
import {fold, pathSegments, phrases} from '../../pages/words.ts';
import {WIRE} from '../../sample/publishers.ts';
import {textFit} from '../judge/name-match.ts';
import {type Dropped, drop} from '../judge/verdict.ts';
import {parseProfile} from '../profiles/profile-url.ts';
import type {Identity} from './identity.ts';
import {homeOf, hostOf, type Story} from './item.ts';
import {isOwnPost, parsePost} from './social-post.ts';

export type Setting = {
  identity: Identity;
  category: Category | undefined;
  /** What the step says that it finds. */
  contentType: string | undefined;
  /** Addresses on the organisation's own sites: its website, its accepted news page, and where they lead. */
  ownSites: string[];
};

/** A wrapped link hides its path, so a list of articles shows only by its title. */
const LIST_TITLE = /\sArchives(?:$|\s[|–-]\s)|,\sAuthor at\s|\s[|–-]\sPage \d+\b|^(?:Tag|Category|Author):\s/;
const ANALYSIS = phrases('analysis, in depth, investigation, long read, deep dive, case study, explainer, analyse');
const ROUND_UP = phrases('round up, roundup, to watch, ranking, top ten, top 10, directory');
const COUNTED_LIST = /^(?:the )?(?:top )?(?:\d{1,3}|five|six|seven|eight|nine|ten|twelve|twenty) (?:\w+ ){0,2}\w+s\b/;
const OWN_CONFIDENCE = 96;
const STANDING_CONFIDENCE = 45;

const wireOf = (item: FoundItem): string | undefined =>
  [...WIRES, WIRE.host].find(wire => `.${hostOf(item)}`.endsWith(`.${wire}`));

const isOwn = (item: FoundItem, {ownSites}: Setting): boolean => ownSites.some(site => isOwnSite(homeOf(item), site));

const own = (item: FoundItem, contentType: string, reason: string): Story => ({
  ...item,
  contentType,
  confidence: OWN_CONFIDENCE,
  reasons: [reason],
});

/** Under a news section, or under the news page that was accepted. */
function isFiledAsNews(address: string, {ownSites}: Setting): boolean {
  const url = new URL(address);
  const isUnder = (site: string): boolean =>
    URL.parse(site)?.pathname !== '/' && urlKey(address).startsWith(`${urlKey(site)}/`);
  return (
    /^(?:news|blog)\./.test(url.hostname) ||
    pathSegments(url)
      .slice(0, -1)
      .some(part => matchSection(part)) ||
    ownSites.some(isUnder)
  );
}

function official(item: FoundItem, setting: Setting): Story | Dropped {
  if (item.details?.post && item.details.platform)
    return own(item, 'official_social_post_item', 'from its own account');
  if (isOwn(item, setting)) {
    const isRelease = /press[-_/]?releases?|pressemitteilung|communique/i.test(item.url);
    const story = own(item, isRelease ? 'official_press_release' : 'official_blog_entry', 'on its own site');
    if (item.publishedAt || isRelease || isFiledAsNews(item.url, setting)) return story;
    return {
      ...story,
      confidence: STANDING_CONFIDENCE,
      reasons: ['on its own site', 'undated and outside its news, so perhaps a standing page'],
    };
  }
  const wire = wireOf(item);
  if (!wire) return drop(item, 'on neither its own site nor a wire');
  return {...item, contentType: 'official_press_release', details: {...item.details, wireService: wire}};
}

function mediaType({title, url}: FoundItem, {identity, contentType = 'news_coverage'}: Setting): string {
  const words = fold(title);
  if (ANALYSIS.test(words) || /\/(?:analysis|investigations?|long-?reads?|in-depth)\//.test(url))
    return 'deep_analysis';
  const isOneOfSeveral = textFit(identity.name, title) < 1 && (ROUND_UP.test(words) || COUNTED_LIST.test(words));
  return isOneOfSeveral ? 'thematic_inclusion' : contentType;
}

function media(item: FoundItem, setting: Setting): Story | Dropped {
  if (isOwn(item, setting) || wireOf(item)) return drop(item, 'from the organisation itself');
  if (parsePost(item.url) || parseProfile(item.url)) return drop(item, 'on a social platform or Wikipedia');
  return {...item, contentType: mediaType(item, setting)};
}

function social(item: FoundItem, {identity}: Setting): Story | Dropped {
  // On a forum the mention is the discussion, not the page that it links to.
  const url = typeof item.details?.discussion === 'string' ? item.details.discussion : item.url;
  const post = parsePost(url);
  if (!post) return drop(item, 'not a post on a social platform');
  if (isOwnPost(post, identity)) return drop(item, 'from its own accounts');
  const {platform, authorUrl} = post;
  return {...item, url, contentType: platform, details: {...item.details, post: true, platform, authorUrl}};
}

const RULES = {official, media, social};

/** Gives a hit its content type, or says why it does not belong. Only the organisation's own gets a confidence here. */
export function classify({confidence: _, ...item}: FoundItem, setting: Setting): Story | Dropped {
  if (!item.details?.post && !parsePost(item.url)) {
    const why = item.details?.unresolved ? null : navigationReason(item.url);
    if (why || LIST_TITLE.test(item.title)) return drop(item, `not an article (${why ?? 'a list of articles'})`);
  }
  return setting.category ? RULES[setting.category](item, setting) : {...item, contentType: setting.contentType};
}
