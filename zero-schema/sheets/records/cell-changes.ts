const MOST_EXAMPLES = 100;
const SHOWN_LENGTH = 300;

/** One cell of a named record. `before` is null where it is not known. */
export type CellChange = {name: string; column: string; before: string | null; after: string};

/** For a preview: how many cells change, and the first of them. */
export type CellChanges = {cells: number; examples: CellChange[]};

export const noChanges = (): CellChanges => ({cells: 0, examples: []});

export const shownText = (text: string): string =>
  text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH).toWellFormed()}…` : text;

export function noteChange(changes: CellChanges, {before, after, ...cell}: CellChange): void {
  if (changes.cells++ < MOST_EXAMPLES)
    changes.examples.push({...cell, before: before && shownText(before), after: shownText(after)});
}
