import type {Page} from '../../pages/load-page.ts';
import type {Sign} from './fact.ts';
import {isMarked, type Line, linesOf, regionOf} from './lines.ts';
import {isSection} from './sections.ts';

const CONTACT_BOX = /^address |contact|kontakt|vcard|imprint|impressum/i;
const COPYRIGHT = /©|copyright|all rights reserved/i;
const LAST_LINES = 12;

/** Whether a line stands where sites give their own details. */
export function standing(page: Page, line: Line): Sign {
  const region = regionOf(line);
  if (region === 'footer') return [11, 'In the footer'];
  if (isSection(page, 'contact')) return [11, 'On the contact page'];
  if (isSection(page, 'imprint')) return [11, 'In the imprint'];
  if (region === 'menu') return [9, 'In the header'];
  if (isMarked(line, CONTACT_BOX)) return [7, 'In a contact box'];
  const last = linesOf(page).slice(-LAST_LINES);
  return last.includes(line) && last.some(({text}) => COPYRIGHT.test(text)) && [8, 'At the foot of the page'];
}
