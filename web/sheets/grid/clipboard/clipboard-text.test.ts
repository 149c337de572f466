import * as fc from 'fast-check';
import {expect, test} from 'vitest';
import {formatClipboard, formatClipboardHtml, parseClipboard} from './clipboard-text.ts';

const cell = fc.string({unit: fc.constantFrom('a', 'é', '0', ' ', '"', '\t', '\n', ',', '=', '😀'), maxLength: 6});
const block = fc
  .integer({min: 1, max: 4})
  .chain(width => fc.array(fc.array(cell, {minLength: width, maxLength: width}), {minLength: 1, maxLength: 5}));

test('whatever is copied is pasted unchanged', async () => {
  await fc.assert(
    fc.property(block, rows => {
      expect(parseClipboard(formatClipboard(rows))).toEqual(rows);
    }),
    {seed: 7, numRuns: 2000},
  );
});

test('a block written as Excel writes it, with CRLF after every row, is read unchanged', async () => {
  const asExcel = text => (/[\t\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  // A bare cell that starts with a quotation mark can look just like a quoted one.
  const clear = block.filter(rows => rows.flat().every(text => !text.startsWith('"') || /[\t\n]/.test(text)));
  await fc.assert(
    fc.property(clear, rows => {
      expect(parseClipboard(rows.map(row => `${row.map(asExcel).join('\t')}\r\n`).join(''))).toEqual(rows);
    }),
    {seed: 7, numRuns: 1000},
  );
});

test.each([
  ['', []],
  ['\r\n', [['']]],
  ['"Hope" Trust\t12" pipe', [['"Hope" Trust', '12" pipe']]],
  ['"Hope"', [['"Hope"']]],
  ['"never closed\nnext', [['"never closed'], ['next']]],
  [
    'a\tb\rc',
    [
      ['a', 'b'],
      ['c', ''],
    ],
  ],
])('%j is read as %j', (text, rows) => expect(parseClipboard(text)).toEqual(rows));

test('the HTML form escapes markup, and marks all but plain numbers as text', () => {
  const html = formatClipboardHtml([['<b>', '=1+1', '007', '-12.5']]);
  expect(html).not.toContain('<b>');
  expect(html.match(/mso-number-format/g)).toHaveLength(3);
  expect(html).toContain('<td>-12.5</td>');
});
