import {expect, test} from 'vitest';
import {steer} from './steer.ts';

const waiting = ['b', 'c', 'd', 'e', 'f'];

test('it passes over what colleagues are reading, unless nothing else is left', () => {
  expect(steer(waiting, 'a', new Map([['b', 'ann']]), 'bob')).toBe('c');
  expect(steer(['b'], 'a', new Map([['b', 'ann']]), 'bob')).toBe('b');
});

test('two people on one item go to different ones', () => {
  expect(steer(waiting, 'a', new Map([['a', 'bob']]), 'ann')).toBe('b');
  expect(steer(waiting, 'a', new Map([['a', 'ann']]), 'bob')).toBe('e');
});
