import {expect, test} from 'vitest';
import {findQuote} from './find-quote.ts';

test.each([
  ['Our chair is St Mary’s\nown.', "st. mary's own", 'St Mary’s\nown'],
  ['Write to us: £5,000.', 'us: £5,000', 'us: £5,000'],
  ['本財団は東京都港区にあります', '東京都港区', '東京都港区'],
  ['Joanna Leeson chairs it', 'Anna Lee', undefined],
  ['Grants of 15 million', '1.5 million', undefined],
  ['Anything', '…', undefined],
])('in “%s”, the quote “%s” is %s', (text, quote, found) => {
  const span = findQuote(text, quote);
  expect(span && text.slice(...span)).toBe(found);
});
