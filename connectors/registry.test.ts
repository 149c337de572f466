import {describe, expect, test} from 'vitest';
import {CATALOGUE, CONNECTOR_IDS} from '../zero-schema/catalogue.ts';
import {SERVICES, WALL} from './providers/shared/testing/invented-replies.ts';
import {answer, fire, inputFor, KEY} from './providers/shared/testing/loopback.ts';
import {CONNECTORS, probeInput} from './registry.ts';

const HAVE_OWN_TESTS = ['site', 'model', 'register'];

describe.each(CONNECTOR_IDS.filter(id => !HAVE_OWN_TESTS.includes(id)))('%s', id => {
  const {params, path, found, item, empty} = SERVICES[id];
  const {credits, key} = CATALOGUE[id];
  const replying = (...answers) => fire(id, answers, {params});

  test('finds', async () => {
    const result = await replying(...found.map(body => answer(body)));
    expect(result).toMatchObject({outcome: 'found', items: [item]});
    expect(result.credits ?? 0).toBe(Math.min(credits, 1));
    const [{url, headers}] = result.requests;
    expect(url.pathname).toBe(path);
    expect(JSON.stringify([url, headers]).includes(KEY)).toBe(key === 'required');
  });

  // A reader has no list that could be empty: its blank page is tested as a failure.
  if (empty) {
    test('finds nothing', async () => {
      const result = await replying(...empty.map(body => answer(body)));
      expect(result).toMatchObject({outcome: 'not_found', items: []});
      expect(result.cause).toBeUndefined();
    });
  }

  test('is throttled, free of charge, and passes on Retry-After', async () => {
    const result = await replying(answer('Too Many Requests', 429, {'retry-after': '17'}));
    expect(result).toMatchObject({outcome: 'rate_limited', cause: 'throttled', retryAfterSeconds: 17});
    expect(result.credits ?? credits).toBe(0);
  });

  test.each([
    ['a server error', answer('<h1>Bad gateway</h1>', 502), 'service-down'],
    ['a check for robots', answer(WALL), 'blocked'],
    ['an empty body', answer(''), 'unreadable'],
    ['JSON of another shape', answer({greeting: 'hello'}), 'unreadable'],
    ['a reply cut short', answer(JSON.stringify(found[0]).slice(0, 15)), 'unreadable'],
    ['a redirect that leaves the web', answer('', 302, {location: 'data:text/plain,list'}), expect.any(String)],
  ])('reports %s as an error, with advice', async (_, reply, cause) => {
    expect(await replying(reply)).toMatchObject({
      outcome: 'error',
      cause,
      advice: expect.stringMatching(/\w/),
      items: [],
    });
  });

  if (key !== 'none') {
    test.each(
      [
        [401, 'bad-key'],
        [402, 'no-credit'],
        // Jina answers a caller with no key so, when it bars their network.
      ].filter(([status]) => id !== 'jina' || status !== 401),
    )('reads %i as %s', async (status, cause) => {
      expect(await replying(answer({}, status))).toMatchObject({outcome: 'error', cause, credits: 0});
    });
  }

  test('sends nothing when its templates and the record are empty', () => {
    const step = CONNECTORS[id].converse(inputFor({name: '', website: null})).next();
    expect(step).toMatchObject({done: true, value: {outcome: 'error', cause: 'bad-input', credits: 0}});
  });
});

test.each(CONNECTOR_IDS.filter(id => id !== 'model' && id !== 'register'))(
  'the probe of %s makes a request that can be previewed',
  id => {
    const step = CONNECTORS[id].converse(inputFor(probeInput(id))).next();
    expect(step).toMatchObject({done: false, value: {url: expect.stringMatching(/^https:/)}});
  },
);
