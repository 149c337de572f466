import {parseWebsite} from '../../../zero-schema/core/links/website.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import type {Identity} from '../../../zero-schema/enrich/registers/identity.ts';
import type {Candidate, Fact} from '../../../zero-schema/enrich/registers/register.ts';
import {fieldOf} from '../../../zero-schema/sheets/fields/fields.ts';
import type {ConnectorInput, FoundItem, Interpretation} from '../../connector.ts';
import type {Entry, Match} from './rank.ts';

/** An entry with where it stands, whether in a loaded register or at a service. */
export type Cited = Entry & {url: string; citation: string; facts: Fact[]};

const SHOWN_FACTS = 6;
const LONGEST_SHOWN = 300;

const short = (text: string): string => text.slice(0, LONGEST_SHOWN).toWellFormed();

const placeOf = ({city, region, postcode, country}: Identity): string =>
  [city || postcode, region, country].filter(Boolean).join(', ');

export function candidateOf({entry, comparison}: Pick<Match<Cited>, 'entry' | 'comparison'>): Candidate {
  const {id, identity, citation, facts} = entry;
  const [name = id] = identity.names;
  const lines = comparison.map(line => ({...line, ours: short(line.ours), theirs: short(line.theirs)}));
  const isNew = ({value}: Fact): boolean => value !== id && !comparison.some(({theirs}) => theirs.includes(value));
  const others = facts.filter(isNew).slice(0, SHOWN_FACTS);
  return {
    id,
    name: short(name),
    citation,
    comparison: lines,
    facts: others.map(fact => ({...fact, value: short(fact.value)})),
  };
}

function itemOf(match: Match<Cited>): FoundItem {
  const {entry, confidence, reasons} = match;
  const candidate = candidateOf(match);
  const title = [candidate.name, short(placeOf(entry.identity))].filter(Boolean).join(' · ');
  return {
    url: entry.url,
    value: entry.id,
    title,
    quote: `${title} (${entry.citation})`,
    confidence,
    reasons,
    details: {candidate},
  };
}

export function matchesFound(register: string, matches: readonly Match<Cited>[]): Interpretation {
  if (matches.length === 0) return {outcome: 'not_found', reason: `Not in this register (${register}).`, items: []};
  const reason = `${register} has ${counted(matches.length, 'likely entry', 'likely entries')}.`;
  return {outcome: 'found', reason, items: matches.map(itemOf)};
}

/** What goes into a cell for one of an entry's columns. A website is given in full, and only if it is one. */
export function valueIn(facts: readonly Fact[], column: string, isWebsite: boolean): string | undefined {
  const value = facts.find(fact => fact.column.toLowerCase() === column.toLowerCase())?.value;
  if (!isWebsite) return value;
  const website = parseWebsite(value);
  return website.kind === 'address' ? website.url : undefined;
}

/** One column of the entry that a record is matched to. */
export function columnFound(
  register: string,
  entry: Cited | undefined,
  {params, want}: Pick<ConnectorInput, 'params' | 'want'>,
): Interpretation {
  const {id = '', column = ''} = params;
  if (!entry) return {outcome: 'not_found', reason: `${register} has no entry with the ID “${short(id)}”.`, items: []};
  const value = valueIn(entry.facts, column, fieldOf({want}).isWebsite === true);
  if (!value) return {outcome: 'not_found', reason: `${entry.citation} has nothing under “${column}”.`, items: []};
  const item: FoundItem = {
    url: entry.url,
    value,
    title: short(entry.identity.names[0] ?? id),
    quote: `${column}: ${short(value)} (${entry.citation})`,
    confidence: 99,
    reasons: ['From the matched entry'],
  };
  return {outcome: 'found', reason: `Read from ${entry.citation}.`, items: [item]};
}
