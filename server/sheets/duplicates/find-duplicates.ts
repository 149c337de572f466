import {setImmediate as breathe} from 'node:timers/promises';
import {type DuplicateGroup, REASONS} from '../../../zero-schema/sheets/duplicates/duplicates.ts';
import type {RecordKeys} from './record-keys.ts';

type Group = {reason: DuplicateGroup['reason']; places: number[]};

/** One address under more names than this belongs to a host or a parent body, not to one organisation. */
const MOST_NAMES = 3;
const MOST_GROUPS = 2000;
/** As many as one merge takes, with the record that is kept. */
const MOST_IN_GROUP = 201;
/** Other requests get a turn after so many steps. */
const AT_ONCE = 10_000;

function groupsBy(places: readonly number[], keys: readonly number[]): number[][] {
  return [...Map.groupBy(places, place => keys[place])].flatMap(([key, group]) =>
    key && group.length > 1 ? [group] : [],
  );
}

/** `groupsBy` for a whole sheet. Sorting finds the keys that repeat, so the others cost no memory. */
async function* sharing(keys: readonly number[]): AsyncGenerator<number[]> {
  const sorted = Float64Array.from(keys).sort();
  const repeated = new Set(sorted.filter((key, at) => key !== 0 && key === sorted[at - 1]));
  const groups = new Map<number, number[]>();
  for (const [place, key] of keys.entries()) {
    if (place % AT_ONCE === 0) await breathe();
    if (repeated.has(key) && !groups.get(key)?.push(place)) groups.set(key, [place]);
  }
  let given = 0;
  for (const group of groups.values()) {
    if (++given % AT_ONCE === 0) await breathe();
    yield group;
  }
}

const distinct = (places: readonly number[], keys: readonly number[]): number =>
  new Set(places.map(place => keys[place]).filter(Boolean)).size;

function byWebsite(places: number[], {names}: RecordKeys): Group[] {
  const count = distinct(places, names);
  if (count === 1) return [{reason: 'name-and-website', places}];
  const namesakes = groupsBy(places, names).map((same): Group => ({reason: 'name-and-website', places: same}));
  return count > MOST_NAMES ? namesakes : [...namesakes, {reason: 'website', places}];
}

function byName(namesakes: number[], {sites, hosts, isTenant}: RecordKeys): Group[] {
  // Different pages of one shared host are different organisations, whatever they are called.
  const tenants = namesakes.filter(place => isTenant[place]);
  const neighbours = new Set(
    groupsBy(tenants, hosts)
      .filter(ofHost => distinct(ofHost, sites) > 1)
      .flat(),
  );
  const places = namesakes.filter(place => !neighbours.has(place));
  const foundByWebsite = places.every(place => sites[place]) && distinct(places, sites) === 1;
  if (places.length < 2 || foundByWebsite) return [];
  return [{reason: distinct(places, hosts) > 1 ? 'name-only' : 'name', places}];
}

async function* allGroups(keys: RecordKeys): AsyncGenerator<Group> {
  const matched = new Set<string>();
  for (const column of keys.matches) {
    for await (const places of sharing(column)) {
      if (!matched.has(places.join())) yield {reason: 'match', places};
      matched.add(places.join());
    }
  }
  const isNew = ({places}: Group): boolean => !matched.has(places.join());
  for await (const places of sharing(keys.sites)) yield* byWebsite(places, keys).filter(isNew);
  for await (const places of sharing(keys.names)) yield* byName(places, keys).filter(isNew);
}

/** The surest groups of records that may be one organisation. Groups are never chained, so a record can be in several. */
export async function findDuplicates(keys: RecordKeys): Promise<{groups: DuplicateGroup[]; total: number}> {
  const kept = new Map(REASONS.map(reason => [reason, [] as DuplicateGroup[]]));
  let total = 0;
  for await (const {reason, places} of allGroups(keys)) {
    total++;
    const ofReason = kept.get(reason) ?? [];
    if (ofReason.length < MOST_GROUPS)
      ofReason.push({reason, recordIds: places.slice(0, MOST_IN_GROUP).flatMap(place => keys.ids[place] ?? [])});
  }
  return {groups: [...kept.values()].flat().slice(0, MOST_GROUPS), total};
}
