import type {Pack} from '../../sheets/targets/pack.ts';
import {PLATFORMS, type Platform, WANT_NAMES} from '../../sheets/targets/want.ts';

export const PROFILE_BUILDER = 'profile-builder';

/** Loose on purpose: a quoted name with `site:` misses real profiles, and the judge drops other hosts anyway. */
const SEARCH_WORDS: Record<Platform, string> = {
  linkedin: 'LinkedIn',
  x: 'Twitter',
  bluesky: 'Bluesky',
  youtube: 'YouTube',
  wikipedia: 'Wikipedia',
  facebook: 'Facebook',
  instagram: 'Instagram',
  mastodon: 'Mastodon',
};

function profilePack(platform: Platform): Pack {
  const name = WANT_NAMES[platform];
  const params = {query: `{{name}} ${SEARCH_WORDS[platform]}`};
  return {
    key: platform,
    name,
    noun: `${name} ${platform === 'wikipedia' ? 'article' : platform === 'youtube' ? 'channel' : 'profile'}`,
    want: platform,
    shape: 'single',
    bundle: PROFILE_BUILDER,
    target: name,
    identity: {others: []},
    walk: 'until-found',
    steps: [
      {id: 'site', connector: 'site', params: {}, inChain: true},
      {id: 'wikidata', connector: 'wikidata', params: {}, inChain: true},
      {id: 'searxng', connector: 'searxng', params, inChain: true},
      {id: 'serpapi', connector: 'serpapi', params, inChain: true},
    ],
  };
}

export const PROFILE_PACKS: readonly Pack[] = PLATFORMS.map(profilePack);
