import type {Whereabouts} from '../../../zero-schema/sheets/team/presence.ts';
import {RECORD_ATTRIBUTE} from '../grid/layout.ts';

/** A CSS string in which nothing but letters, digits and spaces stands for itself. */
export const cssString = (text: string): string =>
  `"${text.replace(/[^\w ]/gu, sign => `\\${(sign.codePointAt(0) ?? 0).toString(16)} `)}"`;

const anyOf = (attribute: string, values: readonly string[]): string =>
  `:is(${values.map(value => `[${attribute}=${cssString(value)}]`).join(',')})`;

/** Rules are keyed on a record's id, so they hold under any sort or filter. */
export const cellsOf = (recordIds: readonly string[], cell: string): string =>
  `.grid .ag-row${anyOf(RECORD_ATTRIBUTE, recordIds)} .ag-cell${cell}`;

const TAG =
  'position:absolute;z-index:1;top:0;right:0;max-width:100%;overflow:hidden;padding:0 5px;border-radius:3px;' +
  'color:#fff;font:600 10px/14px var(--font);text-overflow:ellipsis;white-space:nowrap;pointer-events:none';

/** Draws one colleague's cursor, selection and item. */
export function presenceStyles({cursor, selection, itemId, typing}: Whereabouts, name: string, colour: string): string {
  const marked = (selector: string, words: string): string =>
    `${selector}{box-shadow:inset 0 0 0 2px ${colour}}` +
    `${selector}::after{content:${cssString(words)};background:${colour};${TAG}}`;
  const rules: string[] = [];
  if (selection) {
    const cells = cellsOf(selection.recordIds, anyOf('col-id', selection.columnIds));
    rules.push(`${cells}{background-color:color-mix(in srgb,${colour} 14%,transparent)}`);
  }
  if (cursor) {
    // The row is marked too, since the colleague's column may not be on this screen.
    rules.push(`${cellsOf([cursor.recordId], '.number-cell')}{box-shadow:inset 3px 0 0 ${colour}}`);
    const cell = cellsOf([cursor.recordId], `${anyOf('col-id', [cursor.columnId])}:not(.number-cell)`);
    rules.push(
      marked(cell, typing ? `${name} is typing…` : name),
      // The tag stands above the cell, where it hides none of its text. On the first row there is room only below.
      `.grid .ag-row${anyOf(RECORD_ATTRIBUTE, [cursor.recordId])}{z-index:1}`,
      `${cell}{overflow:visible}${cell}::after{top:-15px;right:-1px}`,
      `${cell}:is([row-index="0"] *)::after{top:100%}`,
    );
  }
  if (itemId) {
    const item = anyOf('data-item-id', [itemId]);
    rules.push(`:where(${item}){position:relative}`, marked(`:root ${item}`, name));
  }
  return rules.join('\n');
}
