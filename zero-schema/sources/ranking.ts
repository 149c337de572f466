import {SOURCE_STATUSES, VERDICTS} from './model.ts';
import {distinctNames, inCorpus, type Source, sameName} from './source.ts';

/** Sources without a tag are ranked among themselves, under this name. */
export const NO_SECTION = '';

const sectionsOf = ({sections}: Source): string[] => (sections.length > 0 ? sections : [NO_SECTION]);

export const serves = (source: Source, section: string): boolean =>
  sectionsOf(source).some(name => sameName(name, section));

export const sortKeyIn = ({gate}: Source, section: string): number | undefined =>
  Object.hasOwn(gate.ranks, section.toLowerCase()) ? gate.ranks[section.toLowerCase()] : undefined;

const isInPlay = ({status}: Source): boolean => status === 'promoted' || status === 'candidate';

const bySheetOrder = (a: Source, b: Source): number => a.record.position - b.record.position || (a.id < b.id ? -1 : 1);

/** Best first. Sources that nobody has ranked follow, in the sheet's order. Dead ones have no rank. */
export function rankedIn(sources: readonly Source[], section: string): Source[] {
  const keyOf = (source: Source): number => sortKeyIn(source, section) ?? Number.MAX_SAFE_INTEGER;
  return sources
    .filter(source => isInPlay(source) && source.verdict !== 'dead' && serves(source, section))
    .sort((a, b) => keyOf(a) - keyOf(b) || bySheetOrder(a, b));
}

export const allSections = (planned: readonly string[], sources: readonly Source[]): string[] =>
  distinctNames([...planned, ...new Set(sources.filter(isInPlay).flatMap(source => source.sections))]);

export const sectionsLackingSources = (planned: readonly string[], sources: readonly Source[]): string[] =>
  allSections(planned, sources).filter(section => !sources.some(source => inCorpus(source) && serves(source, section)));

export type SectionRank = {section: string; rank: number};

/** Each source's place in each of its sections, counted from 1 among the sources given. */
export function placesOf(sources: readonly Source[]): Map<string, SectionRank[]> {
  const places = new Map<string, SectionRank[]>();
  for (const section of [...allSections([], sources), NO_SECTION]) {
    for (const [index, {id}] of rankedIn(sources, section).entries()) {
      places.set(id, [...(places.get(id) ?? []), {section, rank: index + 1}]);
    }
  }
  return places;
}

export const placeWords = (places: readonly SectionRank[] = []): string =>
  places.map(({section, rank}) => (places.length > 1 ? `${section} ${rank}` : String(rank))).join(', ');

export const SORTS = {
  verdict: (a: Source, b: Source): number =>
    SOURCE_STATUSES.indexOf(a.status) - SOURCE_STATUSES.indexOf(b.status) ||
    VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict) ||
    (b.ruling?.confidence ?? 0) - (a.ruling?.confidence ?? 0),
  confidence: (a: Source, b: Source): number => (b.ruling?.confidence ?? 0) - (a.ruling?.confidence ?? 0),
  title: (a: Source, b: Source): number => a.label.localeCompare(b.label, 'en'),
};

export const SORT_NAMES = Object.keys(SORTS) as (keyof typeof SORTS)[];
