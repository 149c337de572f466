import {identityAsked} from '../../../zero-schema/enrich/registers/clues.ts';
import type {ConnectorInput, Interpretation} from '../../connector.ts';
import {type Cited, columnFound, matchesFound} from '../../extractors/registers/answers.ts';
import {rank, soughtOf} from '../../extractors/registers/rank.ts';
import {Unsendable} from './params.ts';

export function nameAsked(input: ConnectorInput): string {
  const [name] = identityAsked(input).names;
  if (!name) throw new Unsendable('This record has no name to look up.');
  return name.slice(0, 300).toWellFormed();
}

export const asOf = (service: string, {now}: ConnectorInput): string => `${service}, ${now.toISOString().slice(0, 10)}`;

/** A service's entries, weighed as a loaded register's are, or the column of the one that was looked up. */
export function answerFrom(service: string, entries: readonly Cited[], input: ConnectorInput): Interpretation {
  if (input.params.column) return columnFound(service, entries[0], input);
  const identity = identityAsked(input);
  // A saved reply comes with no record to weigh it against.
  const matches = rank(soughtOf(identity), entries, {keepsAll: identity.names.length === 0});
  const dropped = entries.length - matches.length;
  return {...matchesFound(service, matches), ...(dropped > 0 && {notes: [`Dropped ${dropped} that fit less well.`]})};
}
