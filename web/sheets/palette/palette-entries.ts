import {fold} from '../../../zero-schema/core/fold.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {commandSets} from '../../core/commands/commands.ts';
import type {OpenSheet} from '../records/open-sheet.ts';
import type {Row} from '../records/row-store.ts';

export type PaletteEntry = {id: string; group: string; label: string; note?: string; key?: string; run(): unknown};

/** True for a text with a word that starts with each of the query's, whatever their case and accents. */
export function matcher(query: string): (text: string) => boolean {
  const words = fold(query).split(/\s+/);
  return text => {
    const searched = ` ${fold(text)}`;
    return words.every(word => searched.includes(` ${word}`));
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

export function recordEntries({sheet}: OpenSheet, rows: readonly Row[], goTo: (row: Row) => void): PaletteEntry[] {
  return rows.map(row => ({
    id: row.id,
    group: 'Go to a record',
    label: recordName(sheet, row.record),
    note: cellText(row.record, sheet.websiteColumnId),
    run: () => goTo(row),
  }));
}
