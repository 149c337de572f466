import {expect, test} from 'vitest';
import {SERVICES} from '../shared/testing/invented-replies.ts';
import {answer, fire} from '../shared/testing/loopback.ts';

test('asks again without the scheme before giving up', async () => {
  const {empty, found} = SERVICES.wayback;
  const {outcome, requests} = await fire('wayback', [answer(empty[0]), answer(found[0])]);
  expect(outcome).toBe('found');
  expect(requests.map(({url}) => url.searchParams.get('url'))).toEqual([
    'https://thornmeade.example/',
    'thornmeade.example/',
  ]);
});
