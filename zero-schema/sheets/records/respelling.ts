import {type Cell, cellLines} from './cell.ts';

// Cleaning spells a value differently without saying whether it is right, so the cell keeps its source.

const valuesIn = (text: string): string[] => [...new Set(cellLines(text))];

/** Whether each value of one text has its counterpart in the other. */
export const hasSameValues = (before: string, after: string): boolean =>
  valuesIn(before).length > 0 && valuesIn(before).length === valuesIn(after).length;

export const isRespelling = (before: Cell, after: Cell): boolean =>
  before.source !== null &&
  before.source.eventId === after.source?.eventId &&
  before.text !== after.text &&
  hasSameValues(before.text, after.text);

/** What a respelling made of a cell's whole text, or of one of its lines. */
export const respelt = (value: string, before: Cell, after: Cell): string =>
  value === before.text ? after.text : (valuesIn(after.text)[valuesIn(before.text).indexOf(value)] ?? value);
