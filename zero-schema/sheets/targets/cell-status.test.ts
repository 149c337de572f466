import {expect, test} from 'vitest';
import {failureAmong} from './cell-status.ts';

const DOWN = {status: 'error', cause: 'outage'};
const BLOCKED = {status: 'error', cause: 'blocked'};
const NOTHING = {status: 'not_found'};

test('a row’s own failure is named before that of a service which was down for everybody', () => {
  expect(failureAmong([DOWN, BLOCKED])).toBe(BLOCKED);
  expect(failureAmong([DOWN, NOTHING, BLOCKED])).toBe(BLOCKED);
});

test('a service that was down fails a row only if nothing else looked at it', () => {
  expect(failureAmong([DOWN])).toBe(DOWN);
  expect(failureAmong([DOWN, NOTHING])).toBeUndefined();
});
