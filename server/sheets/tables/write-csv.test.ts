import * as fc from 'fast-check';
import {expect, test} from 'vitest';
import {CELL_END, csvLines, csvOfJoined, ROW_END} from './write-csv.ts';

const tables = signs => {
  const cell = fc.string({unit: fc.constantFrom(...signs), maxLength: 5});
  return fc
    .integer({min: 1, max: 3})
    .chain(width => fc.array(fc.array(cell, {minLength: width, maxLength: width}), {minLength: 1, maxLength: 4}));
};
const fromJoined = (rows, style) =>
  csvOfJoined(
    rows.map(cells => cells.join(CELL_END) + ROW_END).join(''),
    {rows: rows.length, columns: rows[0].length},
    style,
  )?.toString();

test.each(['safe', 'exact'])('joined rows give the same %s CSV as separate cells', async style => {
  const signs = [...'aaaa1.é🌳=+-@＝＋",;|(! \t\r\n\u0001\u0085\u00A0\u2028\uFEFF'];
  const same = fc.asyncProperty(tables(signs), rows => {
    expect(fromJoined(rows, style)).toBe(csvLines(rows, style));
  });
  await fc.assert(same, {seed: 18, numRuns: 2000});
});

test.each([CELL_END, ...ROW_END])('a cell that holds the mark %j is noticed', mark => {
  for (const style of ['safe', 'exact']) expect(fromJoined([['a', `b${mark}=c`]], style)).toBeUndefined();
});
