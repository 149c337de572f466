import {NEWS_PAGE} from './enrich/packs/news-page.ts';
import {PROFILE_BUILDER, PROFILE_PACKS} from './enrich/packs/profiles.ts';
import {packOfField, READY_QUESTIONS} from './enrich/packs/site-packs.ts';
import {WEBSITE} from './enrich/packs/website.ts';
import {SERVICE_MATCH_PACKS} from './enrich/registers/packs.ts';
import {PULSE_PACKS} from './review/entity-pulse/packs.ts';
import {FIELD_KEYS, FIELDS} from './sheets/fields/fields.ts';
import {type Bundle, bundleKeyOf, type Pack} from './sheets/targets/pack.ts';

export {changePack} from './review/updates/packs.ts';

export const DEFAULT_PACK = NEWS_PAGE;

/** Fields whose chains go on to search services. */
const SEARCHED: readonly Pack[] = [NEWS_PAGE, WEBSITE, ...PROFILE_PACKS];

export const BUILT_IN_PACKS: readonly Pack[] = [
  ...SEARCHED,
  ...PULSE_PACKS,
  ...FIELD_KEYS.filter(key => FIELDS[key].group && !SEARCHED.some(pack => pack.key === key)).map(key =>
    packOfField(key),
  ),
  ...READY_QUESTIONS,
  ...SERVICE_MATCH_PACKS,
];

export const builtInPack = (key: string): Pack | undefined => BUILT_IN_PACKS.find(pack => pack.key === key);

const BUNDLE_NAMES: Readonly<Record<string, string>> = {
  'entity-pulse': 'Entity Pulse',
  [PROFILE_BUILDER]: 'Profile Builder',
};

type StoredPack = {definition: Pack; archivedAt: number | null};

/** The built-in packs, each replaced by the workspace's edited copy if it has one, then the workspace's own. */
export function packLibrary(stored: readonly StoredPack[]): Pack[] {
  const live = stored.filter(row => row.archivedAt === null).map(row => row.definition);
  return [...new Map([...BUILT_IN_PACKS, ...live].map(pack => [pack.key, pack])).values()];
}

export function bundlesOf(packs: readonly Pack[]): Bundle[] {
  return [...Map.groupBy(packs, bundleKeyOf)].map(([key, members]) => ({
    key,
    name: BUNDLE_NAMES[key] ?? members[0]?.name ?? key,
    packs: members,
  }));
}
