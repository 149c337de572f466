import {expect, test} from 'vitest';
import {judge, Report} from './report.ts';

const finding = (samples, base, rest) => ({
  name: 'Sort',
  unit: 'ms',
  samples,
  base: {name: 'floor', samples: base},
  ...rest,
});

test('a finding is judged by the ratio of medians, or of p95 where it says so', () => {
  const samples = [...Array(18).fill(10), 90, 90];
  expect(judge(finding(samples, [10], {target: {atMost: 1.5}}))).toMatchObject({ratio: 1, outcome: 'holds'});
  expect(judge(finding(samples, [10], {target: {atMost: 1.5}, by: 'p95'}))).toMatchObject({
    ratio: 9,
    outcome: 'MISSED',
  });
  expect(judge(finding([10], [10], {target: {below: 1}})).outcome).toBe('MISSED');
  expect(judge(finding([6], [10], {target: {atLeast: 0.7}})).outcome).toBe('MISSED');
});

test('a measure with no samples is a miss, and one with no base is not a pass', () => {
  expect(judge(finding([], [10], {target: {atMost: 1}})).outcome).toBe('MISSED');
  expect(judge(finding([5], [], {target: {atMost: 1}})).outcome).toBe('not compared');
});

test('what grows more than twelvefold for ten times the records is a miss', () => {
  const report = new Report(() => {});
  for (const [name, large] of [
    ['Export', 120],
    ['Sort', 121],
  ]) {
    report.add(1000, {name, unit: 'ms', samples: [10], grows: true});
    report.add(10_000, {name, unit: 'ms', samples: [large], grows: true});
  }
  report.addGrowth();
  expect(report.misses).toEqual(['Growth: Sort at 10,000']);
});
