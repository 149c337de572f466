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

test('a larger sheet is held to an earlier line, and a failed measure is a miss in its size’s table', () => {
  const report = new Report(() => {});
  report.add(10_000, finding([10], [20], {target: {atMost: 1}}));
  report.add(100_000, finding([13], [], {base: report.ours(10_000, 'Sort'), target: {atMost: 1.2}}));
  report.addFailure(100_000, 'export', 'No reply\n| at all');
  expect(report.baseOf(10_000, 'Sort')).toEqual([20]);
  expect(report.misses).toEqual(['Sort at 100,000', 'export failed at 100,000']);
  expect(report.tables.split('\n').filter(line => /^#|\d|failed/.test(line))).toEqual([
    '### 10,000 records',
    '| Sort | 1 | 10 ms | floor: 20 ms | 0.50 | ≤ 1 | holds |',
    '### 100,000 records',
    '| Sort | 1 | 13 ms | at 10,000: 10 ms | 1.30 | ≤ 1.2 | MISSED |',
    '| export failed |  | No reply at all |  |  |  | MISSED |',
  ]);
});

test('a repeated line takes the place of the earlier one, and is held to the earlier run’s other lines', () => {
  const first = new Report(() => {});
  first.add(100_000, finding([13], []));
  first.addFailure(100_000, 'finding', 'No reply');
  first.add(10_000, finding([10], [20]));
  const second = new Report(() => {}, JSON.parse(JSON.stringify(first.lines)));
  second.forgetFailure(100_000, 'finding');
  second.add(100_000, finding([11], [], {base: second.ours(10_000, 'Sort'), target: {atMost: 1.2}}));
  expect(second.tables.split('\n').filter(line => /Sort|failed/.test(line))).toEqual([
    '| Sort | 1 | 10 ms | floor: 20 ms |  |  |  |',
    '| Sort | 1 | 11 ms | at 10,000: 10 ms | 1.10 | ≤ 1.2 | holds |',
  ]);
});
