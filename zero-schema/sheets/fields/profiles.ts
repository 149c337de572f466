import {bareHost} from '../../core/links/url-key.ts';
import {parseWebsite} from '../../core/links/website.ts';
import type {Field, Platform} from './field.ts';

type Particulars = {name: string; what?: string; words?: string; hosts: RegExp; wikidata: string[]};

function profileOn(
  platform: Platform,
  {name, what = 'profile', words = platform, hosts, wikidata}: Particulars,
): Field {
  return {
    name,
    noun: `${name} ${what}`,
    hint: `Its own ${what}`,
    holds: 'link',
    reads: {by: 'profile', platform},
    group: 'Social profiles',
    wikidata,
    headers: new RegExp(`^(?:${words})(?: (?:url|link|page|profile|handle|account|channel))?$`),
    fits(text) {
      const link = parseWebsite(text);
      return link.kind === 'address' && hosts.test(bareHost(link.host) + new URL(link.url).pathname);
    },
    isDistinctive: true,
  };
}

/** `hosts` is tested against the host and path. */
export const PROFILES: Record<Platform, Field> = {
  linkedin: profileOn('linkedin', {
    name: 'LinkedIn',
    words: 'linked ?in',
    hosts: /^(?:\w+\.)?linkedin\.com\//,
    wikidata: ['P4264'],
  }),
  x: profileOn('x', {
    name: 'X',
    words: 'x|twitter|x twitter|twitter x',
    hosts: /^(?:mobile\.)?(?:x|twitter)\.com\//,
    wikidata: ['P2002'],
  }),
  bluesky: profileOn('bluesky', {name: 'Bluesky', hosts: /^bsky\.app\//, wikidata: ['P12361']}),
  youtube: profileOn('youtube', {
    name: 'YouTube',
    what: 'channel',
    hosts: /^(?:m\.)?(?:youtube\.com|youtu\.be)\//,
    wikidata: ['P2397', 'P11245'],
  }),
  wikipedia: profileOn('wikipedia', {
    name: 'Wikipedia',
    what: 'article',
    hosts: /^(?:[\w-]+\.)*wikipedia\.org\//,
    wikidata: [],
  }),
  facebook: profileOn('facebook', {
    name: 'Facebook',
    hosts: /^(?:[\w-]+\.)?(?:facebook\.com|fb\.com|fb\.me)\//,
    wikidata: ['P2013'],
  }),
  instagram: profileOn('instagram', {name: 'Instagram', hosts: /^instagram\.com\//, wikidata: ['P2003']}),
  // Any server can be a Mastodon one, so the other sites with such paths are ruled out.
  mastodon: profileOn('mastodon', {
    name: 'Mastodon',
    hosts: /^(?!(?:m\.)?(?:youtube|medium|tiktok|threads)\.)[^/]+\/(?:@|users\/)/,
    wikidata: ['P4033'],
  }),
};

export const PLATFORMS = Object.keys(PROFILES) as Platform[];
