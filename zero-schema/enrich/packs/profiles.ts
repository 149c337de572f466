import type {Platform} from '../../sheets/fields/field.ts';
import {FIELDS} from '../../sheets/fields/fields.ts';
import {PLATFORMS} from '../../sheets/fields/profiles.ts';
import type {Pack} from '../../sheets/targets/pack.ts';

export const PROFILE_BUILDER = 'profile-builder';

function profilePack(platform: Platform): Pack {
  const {name, noun} = FIELDS[platform];
  // Loose on purpose: a quoted name with `site:` misses real profiles, and the judge drops other hosts anyway.
  const params = {query: `{{name}} ${platform === 'x' ? 'Twitter' : name}`};
  return {
    key: platform,
    name,
    noun,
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
