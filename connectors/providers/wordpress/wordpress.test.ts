import {expect, test} from 'vitest';
import {POSTS, page} from '../shared/testing/invented-replies.ts';
import {answer, fire} from '../shared/testing/loopback.ts';

const read = (...answers) => fire('wordpress', answers, {params: {url: 'BASE/blog/'}});

test.each([
  [
    'a header',
    answer(page(), 200, {link: '<BASE/blog/wp-json/>; rel="https://api.w.org/"'}),
    '/blog/wp-json/wp/v2/posts?',
  ],
  ['a link', answer(page('<link rel="https://api.w.org/" href="/?rest_route=/">')), '/?rest_route=%2Fwp%2Fv2%2Fposts&'],
  ['its usual place', answer(page()), '/wp-json/wp/v2/posts?'],
])('finds the API by %s', async (_, home, path) => {
  const {outcome, requests, base} = await read(home, answer(POSTS));
  expect(outcome).toBe('found');
  expect(requests[1].url.href).toContain(base + path);
});

test.each([
  ['404', answer('Not found', 404), 'not_found'],
  ['an ordinary page', answer(page()), 'not_found'],
  ['403', answer('Forbidden', 403), 'error'],
  ['429', answer('', 429), 'rate_limited'],
])('an undeclared API that answers %s', async (_, guess, outcome) => {
  expect((await read(answer(page()), guess)).outcome).toBe(outcome);
});
