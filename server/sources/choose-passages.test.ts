import {expect, test} from 'vitest';
import {choosePassages} from './choose-passages.ts';

const filler = Array.from({length: 200}, (_, n) => `The trustees met in room ${n} and approved the minutes.`);
const text = [...filler, 'Reserves fell to two months of spending.', ...filler].join('\n\n');

test('a passage on the subject is chosen from deep in a source, after what a curator saved', () => {
  const chosen = choosePassages(['Curator’s note: Ask about rent.'], text, 'Reserve levels', 2000);
  expect(chosen).toMatch(/^Curator’s note: Ask about rent\.\nThe trustees met in room 0.*\[…\]\nReserves fell/s);
  expect(chosen.length).toBeLessThanOrEqual(2000);
});

test('a source that fits is given whole', () =>
  expect(choosePassages([], 'One thing.\n\nAnother thing.', 'Reserves', 2000)).toBe('One thing.\nAnother thing.'));
