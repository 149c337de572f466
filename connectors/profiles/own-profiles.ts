import {z} from 'zod';
import {type Page, resolveUrl, textOf} from '../pages/load-page.ts';
import {nameFit, type Organisation} from '../pages/name-fit.ts';
import {isOwnSite} from '../pages/own-site.ts';
import {ancestors, namesOf, type PageLink, pageLinks} from '../pages/page-links.ts';
import {fold, phrases} from '../pages/words.ts';
import {type Profile, parseProfile} from './profile-url.ts';

export type OwnProfile = Profile & {confidence: number; reasons: string[]};
type Sighting = {profile: Profile; weight: number; reason: string};

const OFFERED_FROM = 45;
const CREDIT =
  phrases(`designed by, design by, site by, website by, web design, webdesign, theme by, powered by, built by,
  built with, made by, developed by, created by, hosted by, photo by, réalisé par, réalisation, realisiert, umsetzung,
  diseño web, diseñado por, realizzato da, ontwerp`);
/** Site builders and themes ship with their own profiles in the footer. */
const VENDOR =
  /^(?:wix(?:com|studio|espanol|francais)?|wix-com|squarespace|shopify|weebly|wordpress(?:dotcom|com)?|godaddy|webflow|jimdo|(?:try)?ghost|envato|themeforest|elegantthemes|elementor|qodeinteractive|theme_?fusion|ancorathemes|axiomthemes|themerex\w*|bootstrapmade|colorlib|html5up)$/i;

const Entity = z.looseObject({
  '@type': z.unknown().optional(),
  '@graph': z.unknown().optional(),
  publisher: z.unknown().optional(),
  mainEntity: z.unknown().optional(),
  name: z.string().optional().catch(undefined),
  url: z.string().optional().catch(undefined),
  sameAs: z.unknown().optional(),
});

function sameAs(value: unknown, organisation: Organisation, depth = 0): string[] {
  if (depth > 5) return [];
  if (Array.isArray(value)) return value.flatMap(each => sameAs(each, organisation, depth + 1));
  const entity = Entity.safeParse(value).data;
  if (!entity) return [];
  const named = nameFit(entity.name ?? '', organisation) >= 0.7;
  const foreign =
    /Person/.test(JSON.stringify(entity['@type'] ?? '')) ||
    (URL.canParse(entity.url ?? '') && !isOwnSite(entity.url ?? '', organisation.website));
  const own = named || !foreign ? [entity.sameAs].flat().filter(each => typeof each === 'string') : [];
  return [...own, ...sameAs([entity['@graph'], entity.publisher, entity.mainEntity], organisation, depth + 1)];
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return null;
  }
}

function linkSighting(link: PageLink, profile: Profile): Sighting | null {
  const {element, place, text} = link;
  const near = [element, ...ancestors(element).take(3)];
  const names = near.map(namesOf).join(' ');
  const sentence = near[1] ? textOf(near[1]) : '';
  const lead =
    sentence.length < 200 && text
      ? sentence.slice(0, sentence.lastIndexOf(text) + text.length).slice(-text.length - 24)
      : '';
  const isLabel =
    text.length < 3 ||
    /twitter|facebook|linked ?in|instagram|you ?tube|bluesky|mastodon|tiktok|follow|^fb$/i.test(text);
  if (!isLabel && CREDIT.test(fold(lead))) return null;
  const marked = /\bme\b/.test(element.attribs.rel ?? '');
  const saysMastodon = /mastodon|fediverse|mstdn|fosstodon|toot|social/i.test(`${link.url} ${text} ${names}`);
  if (profile.platform === 'mastodon' && !marked && !saysMastodon) return null;
  if (marked) return {profile, weight: 70, reason: 'Marked as its own (rel=me)'};

  const aboutOthers = /tweet|twitter-?feed|testimonial|team|staff|speaker|author|partner|sponsor|comment|\bbio\b/i.test(
    names,
  );
  const quoted = ancestors(element).some(({name}) => name === 'blockquote');
  // Wikipedia is linked to explain a word far more often than to name oneself.
  if (quoted || (profile.platform === 'wikipedia' && !/wikipedia/i.test(text + names)))
    return {profile, weight: 14, reason: 'Mentioned on the homepage'};
  if (place !== 'body')
    return {
      profile,
      weight: isLabel || /social/i.test(names) ? 60 : 46,
      reason: place === 'footer' ? 'In the footer' : 'In the header',
    };
  if (!aboutOthers && (isLabel || /social|follow/i.test(names)))
    return {profile, weight: 52, reason: 'Among the site’s social links'};
  return {profile, weight: 22, reason: 'Mentioned on the homepage'};
}

function sightings(page: Page, organisation: Organisation): Sighting[] {
  const {$} = page;
  const attribute = (selector: string, name: string): string[] =>
    $(selector)
      .toArray()
      .flatMap(({attribs}: {attribs?: Record<string, string>} & object) => attribs?.[name] ?? []);
  const seen = (urls: string[], weight: number, reason: string): Sighting[] =>
    urls
      .flatMap(url => parseProfile(resolveUrl(url, page.url) ?? '') ?? [])
      .map(profile => ({profile, weight, reason}));
  const declared = $('script[type="application/ld+json"]')
    .toArray()
    .flatMap(script => sameAs(parsed($(script).text()), organisation));
  const cards = attribute('meta[name="twitter:site"], meta[property="twitter:site"]', 'content');
  const embeds = attribute('iframe[src*="facebook.com/plugins/"]', 'src').flatMap(
    src => URL.parse(src, page.url)?.searchParams.get('href') ?? [],
  );
  return [
    ...pageLinks(page).flatMap(link => {
      // A forgotten "https://" leaves the profile's address inside a path of the site.
      const profile =
        parseProfile(link.url) ??
        parseProfile(`https://${link.element.attribs.href?.trim().replace(/^(?:https?:?\/\/)+/, '')}`);
      const external =
        profile && (profile.platform !== 'mastodon' || new URL(profile.url).host !== new URL(page.address).host);
      return (external && linkSighting(link, profile)) || [];
    }),
    ...seen(declared, 58, 'Declared in its structured data'),
    ...seen(attribute('link[rel~=me]', 'href'), 70, 'Marked as its own (rel=me)'),
    ...seen(
      [
        ...cards.map(card => (card.includes('/') ? card : `https://x.com/${card.trim()}`)),
        ...attribute('meta[property="article:publisher"]', 'content'),
      ],
      28,
      'Named in the page’s metadata',
    ),
    ...seen([...attribute('.fb-page, .fb-like-box', 'data-href'), ...embeds], 34, 'Embedded on the homepage'),
  ];
}

/** The organisation's own profiles among those a page names, most confident first. */
export function ownProfiles(page: Page, name: string): OwnProfile[] {
  const organisation = {name, website: page.address};
  const accounts = Map.groupBy(
    sightings(page, organisation),
    ({profile}) => `${profile.platform} ${profile.handle.toLowerCase()}`,
  );
  const perPlatform = Map.groupBy(accounts.keys(), key => key.split(' ')[0]);
  const profiles = [...accounts.values()].flatMap(group => {
    const [best] = group.sort((a, b) => b.weight - a.weight);
    if (!best) return [];
    const {profile} = best;
    const fit = nameFit(profile.handle.replace(/@.*|\.bsky\.social$/, ''), organisation);
    if (VENDOR.test(profile.handle) && fit < 0.9) return [];
    const reasons = [...new Set(group.map(({reason}) => reason))];
    const rivals = (perPlatform.get(profile.platform)?.length ?? 1) - 1;
    let confidence = best.weight + 6 * Math.min(2, reasons.length - 1) + 30 * fit;
    // A channel's id or a page's number cannot fit any name, and being the only one counts for it instead.
    if (best.weight >= 50 && rivals === 0) confidence += fit ? 6 : 14;
    if (rivals > 2 && fit < 0.5) confidence -= 10;
    if (profile.url.includes('linkedin.com/in/') && fit < 0.7) confidence -= 18;
    if (fit >= 0.5) reasons.push('fits the name');
    return [
      {
        ...profile,
        confidence: Math.min(98, Math.round(confidence)),
        reasons: reasons.map((reason, at) => (at ? lowerFirst(reason) : reason)),
      },
    ];
  });
  return profiles.filter(({confidence}) => confidence >= OFFERED_FROM).sort((a, b) => b.confidence - a.confidence);
}

const lowerFirst = (text: string): string => text.charAt(0).toLowerCase() + text.slice(1);

/** One address a platform. */
export const bestPerPlatform = (profiles: OwnProfile[]): Record<string, string> =>
  Object.fromEntries(profiles.toReversed().map(({platform, url}) => [platform, url]));
