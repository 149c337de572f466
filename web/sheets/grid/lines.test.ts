import * as fc from 'fast-check';
import {expect, test} from 'vitest';
import {PAGE_ROWS} from '../../../zero-schema/sheets/records/window.ts';
import {Shown} from '../records/shown.ts';
import {byPlace, linesAround} from './lines.ts';
import {ROW_HEIGHT} from './theme.ts';

const BLOCK = 284;
const listed = (all: string[]) => new Shown({length: all.length, runs: [[0, all]], lost: []});
const ids = count => listed(Array.from({length: count}, (_, index) => `r${index}`));

test('every row stands where it would in a grid that held them all', async () => {
  await fc.assert(
    fc.property(fc.nat(2000), fc.nat(20), fc.option(fc.nat(2000)), (count, page, open) => {
      const lines = linesAround(
        {shown: ids(count), page, openId: open === null ? undefined : `r${open}`, blockHeight: BLOCK},
        [],
      );
      let top = 0;
      for (const {kind, recordId, height} of lines) {
        const row = Number(recordId.slice(1));
        if (kind === 'record') expect(top).toBe(row * ROW_HEIGHT + (open !== null && open < row ? BLOCK : 0));
        top += height;
      }
      expect(top).toBe(count * ROW_HEIGHT + (open !== null && open < count ? BLOCK : 0));
      expect(lines.length).toBeLessThanOrEqual(3 * PAGE_ROWS + 3);
      if (count > 0) expect(lines.map(({recordId}) => recordId)).toContain(`r${Math.min(count - 1, page * PAGE_ROWS)}`);
    }),
    {seed: 9, numRuns: 60},
  );
});

test('a row that stays is the same object, so that the grid does not draw it again', () => {
  const stretch = {shown: ids(1000), page: 0, openId: 'r200', blockHeight: BLOCK};
  const before = linesAround(stretch, []);
  const after = linesAround({...stretch, page: 2}, before);
  expect(after[1].recordId).toBe(`r${PAGE_ROWS}`);
  expect(after[1]).toBe(before[PAGE_ROWS]);
  expect(after.find(({kind}) => kind === 'block')).toBe(before.find(({kind}) => kind === 'block'));
});

test('a record keeps its row while others come and go, and a new order reuses the rows where they stand', () => {
  const stretch = {shown: listed(['a', 'b', 'c']), page: 0, openId: undefined, blockHeight: BLOCK};
  const before = linesAround(stretch, []);
  const [first, second, third] = before.map(({id}) => id);
  const changed = {...stretch, shown: listed(['c', 'd', 'a', 'b'])};
  const fresh = expect.not.toBeOneOf([first, second, third]);

  expect(linesAround(changed, before).map(({id}) => id)).toEqual([third, fresh, first, second]);
  const reused = linesAround(changed, before, byPlace(before));
  expect(reused.map(({id}) => id)).toEqual([first, second, third, fresh]);
  expect(reused.map(({recordId}) => recordId)).toEqual(['c', 'd', 'a', 'b']);
});

test('rows whose ids have not come are room, and every other row stands in its own place', () => {
  const shown = new Shown({
    length: 400,
    runs: [
      [0, ['a']],
      [200, ['m', 'n']],
      [399, ['z']],
    ],
    lost: [],
  });
  const lines = linesAround({shown, page: 1, openId: undefined, blockHeight: BLOCK}, []);
  expect(lines.map(({recordId, height}) => recordId || height / ROW_HEIGHT)).toEqual(['a', 199, 'm', 'n', 197, 'z']);
  expect(new Set(lines.map(({id}) => id)).size).toBe(lines.length);
});
