import {fold} from '../../pages/words.ts';

const STOP_WORDS = new Set(
  `a about after all also an and any anything are as at be been before but by can could did do does for from had has have
  her his how i if in into is it its may more most new of on one only or other our out over own says should so some such
  than that the their them then there these they this those to under up us was we were what when where which while who why
  will with would you your
  das dem den der des die ein eine fur im ist mit und von zu au aux dans de du en est et la le les par pour sur un une
  con del el las los para por y een het met op van voor`.split(/\s+/),
);

export const meaningfulWords = (text: string): string[] =>
  fold(text)
    .split(' ')
    .filter(word => word && !STOP_WORDS.has(word) && (word.length > 1 || /\d/.test(word)));

/** Joins "grant" and "grants", "funding" and "funded", "partner" and "partnerships". */
export const stem = (word: string): string => word.replace(/(?<=.{3})(?:ies|ings?|ed|es|s|e|y)$/, '').slice(0, 6);

export const hasPhrase = (foldedText: string, phrase: string): boolean =>
  fold(phrase) !== '' && ` ${foldedText} `.includes(` ${fold(phrase)} `);

/** Folded text without the organisation's name, whose words say nothing of what an item is about. */
export const withoutName = (text: string, name: string): string =>
  ` ${fold(text)} `.replaceAll(` ${fold(name)} `, ' ').trim();
