import {counted} from '../../core/words.ts';
import type {Sheet, SheetRecord} from '../../schema.ts';
import {recordName} from '../records/lookups.ts';

const MOST_NAMED = 3;

/** Such as "The Heron Trust and Heron into Heron Trust". */
export function mergeWords(sheet: Sheet, kept: SheetRecord, aliases: readonly SheetRecord[]): string {
  const names = aliases.slice(0, MOST_NAMED).map(alias => recordName(sheet, alias));
  if (aliases.length > MOST_NAMED) names.push(counted(aliases.length - MOST_NAMED, 'other'));
  return `${new Intl.ListFormat('en-GB').format(names)} into ${recordName(sheet, kept)}`;
}
