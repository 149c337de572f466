import {z} from 'zod';
import {attributes, elementsOf, named} from '../../pages/elements.ts';
import {type Page, resolveUrl, textOf} from '../../pages/load-page.ts';
import {nameFit, type Organisation} from '../../pages/name-fit.ts';
import {isOwnSite} from '../../pages/own-site.ts';
import {ancestors, namesOf, type PageLink, pageLinks} from '../../pages/page-links.ts';
import {fold, phrases} from '../../pages/words.ts';
import {type Profile, parseProfile} from './profile-url.ts';

/** One place where a page names a profile, and how much that says about whose it is. */
export type Sighting = {profile: Profile; weight: number; reason: string; icon?: boolean};

const CREDIT =
  phrases(`designed by, design by, site by, website by, web design, webdesign, theme by, powered by, built by,
  built with, made by, developed by, created by, hosted by, photo by, réalisé par, réalisation, realisiert, umsetzung,
  diseño web, diseñado por, realizzato da, ontwerp`);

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
  const isNamed = nameFit(entity.name ?? '', organisation) >= 0.7;
  const foreign =
    /Person/.test(JSON.stringify(entity['@type'] ?? '')) ||
    (URL.canParse(entity.url ?? '') && !isOwnSite(entity.url ?? '', organisation.website));
  const own = isNamed || !foreign ? [entity.sameAs].flat().filter(each => typeof each === 'string') : [];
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

  const aboutOthers =
    /tweet|twitter-?feed|testimonial|team|staff|speaker|author|partner|sponsor|comment|person|[\s_-]bio/i.test(names);
  const quoted = ancestors(element).some(({name}) => name === 'blockquote');
  // Wikipedia is linked to explain a word far more often than to name oneself.
  if (quoted || (profile.platform === 'wikipedia' && !/wikipedia/i.test(text + names)))
    return {profile, weight: 14, reason: 'Mentioned on the homepage'};
  if (place !== 'body')
    return {
      profile,
      icon: isLabel,
      weight: isLabel ? 60 : /social/i.test(names) ? 54 : 46,
      reason: place === 'footer' ? 'In the footer' : 'In the header',
    };
  if (!aboutOthers && (isLabel || /social|follow/i.test(names)))
    return {profile, icon: isLabel, weight: 52, reason: 'Among the site’s social links'};
  return {profile, weight: aboutOthers ? 16 : 22, reason: 'Mentioned on the homepage'};
}

export function sightings(page: Page, organisation: Organisation): Sighting[] {
  const seen = (urls: string[], weight: number, reason: string): Sighting[] =>
    urls
      .flatMap(url => parseProfile(resolveUrl(url, page.url) ?? '') ?? [])
      .map(profile => ({profile, weight, reason}));
  const declared = named(page, 'script')
    .filter(({attribs}) => attribs.type?.toLowerCase() === 'application/ld+json')
    .flatMap(script => sameAs(parsed(page.$(script).text()), organisation));
  const cards = attributes(page, 'meta', 'content', ({name, property}) => [name, property].includes('twitter:site'));
  const embeds = attributes(page, 'iframe', 'src', ({src = ''}) => src.includes('facebook.com/plugins/')).flatMap(
    src => URL.parse(src, page.url)?.searchParams.get('href') ?? [],
  );
  const boxes = elementsOf(page)
    .filter(({attribs}) => /(?<!\S)fb-(?:page|like-box)(?!\S)/.test(attribs.class ?? ''))
    .flatMap(({attribs}) => attribs['data-href'] ?? []);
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
    ...seen(
      attributes(page, 'link', 'href', ({rel = ''}) => /(?<!\S)me(?!\S)/i.test(rel)),
      70,
      'Marked as its own (rel=me)',
    ),
    ...seen(
      [
        ...cards.map(card => (card.includes('/') ? card : `https://x.com/${card.trim()}`)),
        ...attributes(page, 'meta', 'content', ({property}) => property === 'article:publisher'),
      ],
      18,
      'Named in the page’s metadata',
    ),
    ...seen([...boxes, ...embeds], 34, 'Embedded on the homepage'),
  ];
}
