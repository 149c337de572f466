import {expect, test} from 'vitest';
import type {FailureCause} from '../../../zero-schema/sheets/targets/outcome.ts';
import {sharedTrouble} from './probe.ts';
import type {Try} from './route.ts';

const tried = (stepId: string, cause: FailureCause | null, httpStatus: number | null = null): Try => ({
  fireId: stepId,
  packKey: 'news-page',
  stepId,
  status: cause ? 'error' : 'not_found',
  cause,
  httpStatus,
});

test('sites that are dead in different ways are not alike, even with a later step unreachable for all', () => {
  const dead = [tried('site', 'dns'), tried('site', 'gone', 404), tried('site', 'gone', 200), tried('site', 'tls')];
  expect(sharedTrouble(dead.map(site => [site, tried('wikidata', 'connection')]))).toBeUndefined();
  expect(sharedTrouble(dead.slice(1, 3).map(site => [site]))).toBeUndefined();
});

test('the same failure on every row is shared', () => {
  const row = [tried('site', 'connection'), tried('wikidata', null)];
  expect(sharedTrouble([row, row])?.cause).toBe('connection');
});

test('a refused key is shared whatever the sites did', () => {
  const rows = [tried('site', 'dns'), tried('site', null)].map(site => [site, tried('serpapi', 'bad-key', 401)]);
  expect(sharedTrouble(rows)?.cause).toBe('bad-key');
});

test('empty rows mixed with failed ones share nothing', () => {
  expect(sharedTrouble([[tried('site', null)], [tried('site', 'dns')]])).toBeUndefined();
});
