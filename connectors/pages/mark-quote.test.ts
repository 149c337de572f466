import {expect, test} from 'vitest';
import {markQuote} from './mark-quote.ts';

const mark = (html, quote, more = {}) =>
  markQuote({
    reply: {url: 'https://a.example/', headers: {'content-type': 'text/html; charset=utf-8'}, body: Buffer.from(html)},
    quote,
    whole: false,
    ...more,
  });

test('a quote is marked whatever its spacing and signs', async () => {
  expect(await mark('<h1>Talk to us</h1><p>Ring <b>(020)</b>\n7946+0000 today.</p>', 'ring (020) 7946+0000')).toEqual({
    before: 'Talk to us\n',
    marked: 'Ring (020) 7946+0000',
    after: ' today.',
    isMarkup: false,
  });
});

test('a quote from the markup is marked by its value, or else in the markup', async () => {
  const [quote, value] = ['mailto:hi@a.example', 'hi@a.example'];
  expect(await mark('<a href="mailto:hi@a.example">hi@a.example</a>', quote, {value})).toMatchObject({
    marked: value,
    isMarkup: false,
  });
  expect(await mark('<a href="mailto:hi@a.example">Write</a>', quote, {value})).toMatchObject({
    marked: quote,
    isMarkup: true,
  });
});

test('a long page is cut round the quote unless all of it is asked for, and absent words mark nothing', async () => {
  const html = `<p>${'one '.repeat(300)}needle ${'two '.repeat(300)}</p>`;
  expect((await mark(html, 'needle')).before).toMatch(/^…(one ){60,80}$/);
  expect((await mark(html, 'needle', {whole: true})).before).toBe('one '.repeat(300));
  expect((await mark(html, 'thread')).marked).toBe('');
});
