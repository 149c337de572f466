import {nameKey, type Site, siteOf} from './identity-keys.ts';

/** `matches` are its cells in the columns that hold register matches. */
export type Candidate = {id: string; name: string; website: string; matches?: string[]};

/** Surest first. */
const REASONS = ['match', 'name-and-website', 'name', 'website', 'name-only'] as const;
export type DuplicateGroup = {reason: (typeof REASONS)[number]; recordIds: string[]};

type Keyed = {id: string; name: string; site: Site | undefined};

/** One address under more names than this belongs to a host or a parent body, not to one organisation. */
const MOST_NAMES = 3;

function groupsBy(records: readonly Keyed[], keyOf: (record: Keyed) => string | undefined): Keyed[][] {
  return [...Map.groupBy(records, keyOf)].flatMap(([key, group]) => (key && group.length > 1 ? [group] : []));
}

const distinct = (records: readonly Keyed[], keyOf: (record: Keyed) => string | undefined): number =>
  new Set(records.map(keyOf).filter(Boolean)).size;

const groupOf = (reason: DuplicateGroup['reason'], records: readonly Keyed[]): DuplicateGroup => ({
  reason,
  recordIds: records.map(({id}) => id),
});

function byWebsite(group: Keyed[]): DuplicateGroup[] {
  const names = distinct(group, ({name}) => name);
  if (names === 1) return [groupOf('name-and-website', group)];
  const namesakes = groupsBy(group, ({name}) => name).map(same => groupOf('name-and-website', same));
  return names > MOST_NAMES ? namesakes : [...namesakes, groupOf('website', group)];
}

function byName(namesakes: Keyed[]): DuplicateGroup[] {
  // Different pages of one shared host are different organisations, whatever they are called.
  const neighbours = new Set(
    groupsBy(namesakes, ({site}) => (site?.isTenant ? site.host : undefined))
      .filter(tenants => distinct(tenants, ({site}) => site?.key) > 1)
      .flat(),
  );
  const group = namesakes.filter(record => !neighbours.has(record));
  const foundByWebsite = group.every(({site}) => site && site.key === group[0]?.site?.key);
  if (group.length < 2 || foundByWebsite) return [];
  return [groupOf(distinct(group, ({site}) => site?.host) > 1 ? 'name-only' : 'name', group)];
}

function byMatch(candidates: readonly Candidate[]): DuplicateGroup[] {
  const matched = candidates.flatMap(({id, matches = []}) =>
    matches.flatMap((text, at) => (text ? {id, key: `${at} ${text}`} : [])),
  );
  const groups = [...Map.groupBy(matched, ({key}) => key).values()].map(group => group.map(({id}) => id));
  const distinct = new Map(groups.filter(ids => ids.length > 1).map(ids => [ids.join(), ids]));
  return [...distinct.values()].map(recordIds => ({reason: 'match', recordIds}));
}

/** Records that may be one organisation. Groups are never chained, so a record can be in more than one. */
export function findDuplicates(candidates: readonly Candidate[]): DuplicateGroup[] {
  const records = candidates.map(({id, name, website}) => ({id, name: nameKey(name), site: siteOf(website)}));
  const matched = byMatch(candidates);
  const offered = new Set(matched.map(({recordIds}) => recordIds.join()));
  const alike = [
    ...groupsBy(records, ({site}) => site?.key).flatMap(byWebsite),
    ...groupsBy(records, ({name}) => name).flatMap(byName),
  ];
  return [...matched, ...alike.filter(({recordIds}) => !offered.has(recordIds.join()))].sort(
    (a, b) => REASONS.indexOf(a.reason) - REASONS.indexOf(b.reason),
  );
}
