import {setTimeout as sleep} from 'node:timers/promises';
import type {Page} from '@playwright/test';
import {randomId} from '../../../zero-schema/core/ids.ts';
import {inputAt, watch} from './probe.ts';
import {NAME_COLUMN, recordId} from './seed.ts';

export type EditTimes = {own: number; colleague: number};

const EDITED_ROWS = 10;
/** A pause such as a typist makes, of a length that does not keep step with the screen's frames. */
export const pause = (): Promise<void> => sleep(120 + Math.random() * 50);

let edits = 0;

/** Types a new name into one of the first rows, and times Enter to the text being painted on each page. */
async function typeEdit(mine: Page, theirs: Page): Promise<EditTimes> {
  const text = `Edited ${randomId(8)}`;
  const cell = `[row-business-key="${recordId(2 + (edits++ % EDITED_ROWS))}"] .ag-cell[col-id="${NAME_COLUMN}"]`;
  await mine.click(cell, {position: {x: 4, y: 4}});
  await mine.keyboard.press('F2');
  await mine.locator('.ag-cell-inline-editing').locator('input, textarea').fill(text);
  const [own, colleague] = [await watch(mine, {selector: cell, text}), await watch(theirs, {selector: cell, text})];
  await pause();
  await mine.keyboard.press('Enter');
  const [ownAt, colleagueAt] = await Promise.all([own(), colleague()]);
  const pressedAt = await inputAt(mine);
  return {own: ownAt - pressedAt, colleague: colleagueAt - pressedAt};
}

/** Edits for as long as `goOn` says, given how many have been made. */
export async function typeEdits(mine: Page, theirs: Page, goOn: (made: number) => boolean): Promise<EditTimes[]> {
  const times: EditTimes[] = [];
  while (goOn(times.length)) times.push(await typeEdit(mine, theirs));
  return times;
}

const WARM_UP = 5;

/** With nothing else going on, and after a few that warm the code up. */
export const idleEdits = async (mine: Page, theirs: Page, count: number): Promise<EditTimes[]> =>
  (await typeEdits(mine, theirs, made => made < WARM_UP + count)).slice(WARM_UP);
