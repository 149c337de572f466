import {fold} from '../../../zero-schema/core/fold.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {commandSets} from '../../core/commands/commands.ts';
import type {OpenSheet} from '../records/open-sheet.ts';
import type {Row} from '../records/row-store.ts';

export type PaletteEntry = {id: string; group: string; label: string; note?: string; key?: string; run(): unknown};

const MOST_RECORDS = 8;

/** True for a text that holds every word of the query, whatever their case and accents. */
export function matcher(query: string, {atWordStart = false} = {}): (text: string) => boolean {
  const words = fold(query).split(/\s+/);
  return text => {
    const searched = ` ${fold(text)}`;
    return words.every(word => searched.includes(atWordStart ? ` ${word}` : word));
  };
}

/** What could be done from the element that had the focus. */
export function commandEntries(from: Element | null): PaletteEntry[] {
  const entries = new Map<string, PaletteEntry>();
  for (const {commands, within} of commandSets.get()) {
    if (within && !within.current?.contains(from)) continue;
    for (const {label, group, keys, disabled, keyOnly} of commands.current) {
      if (disabled || keyOnly || entries.has(label)) continue;
      // Looked up again when it is chosen, so that it acts on the screen as it then is.
      const run = (): unknown => commands.current.find(each => each.label === label && !each.disabled)?.run();
      entries.set(label, {id: `command ${entries.size}`, group, label, key: keys?.[0], run});
    }
  }
  return [...entries.values()];
}

export function recordEntries({sheet, store}: OpenSheet, query: string, goTo: (row: Row) => void): PaletteEntry[] {
  const matches = matcher(query);
  const entries: PaletteEntry[] = [];
  for (const row of store.all()) {
    const note = cellText(row.record, sheet.websiteColumnId);
    if (!matches(`${cellText(row.record, sheet.nameColumnId)} ${note}`)) continue;
    const label = recordName(sheet, row.record);
    if (entries.push({id: row.id, group: 'Go to a record', label, note, run: () => goTo(row)}) === MOST_RECORDS) break;
  }
  return entries;
}
