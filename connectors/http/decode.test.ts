import {expect, test} from 'vitest';
import {replyText} from './decode.ts';

const NAME = 'Fundación Müller';

test.each([
  ['a page that declares nothing', 'text/html', '', 'latin1'],
  ['a declaration late in the head', 'text/html', `<!--${' '.repeat(2000)}--><meta charset="utf-8">`, 'utf8'],
  ['a header over the page', 'text/html; charset="ISO-8859-1"', '<meta charset="utf-8">', 'latin1'],
  ['a feed’s own declaration', 'application/rss+xml', '<?xml version="1.0" encoding="ISO-8859-1"?>', 'latin1'],
  ['a saved file', undefined, '', 'utf8'],
])('%s', (_, type, head, encoding) => {
  const body = Buffer.from(`${head}<p>${NAME}</p>`, encoding);
  expect(replyText({headers: type ? {'content-type': type} : {}, body})).toContain(NAME);
});
