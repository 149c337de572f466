import {expect, test} from 'vitest';
import {cronOf, scheduleOf} from './schedule.ts';

const timeZone = 'Europe/Oslo';

test.each([
  [{every: 'day', day: 1, hour: 0}, '0 0 * * *'],
  [{every: 'week', day: 1, hour: 6}, '0 6 * * 1'],
  [{every: 'week', day: 7, hour: 23}, '0 23 * * 0'],
  [{every: 'month', day: 28, hour: 9}, '0 9 28 * *'],
  [{every: 'quarter', day: 2, hour: 6}, '0 6 2 1,4,7,10 *'],
])('%o is “%s”, and back', (words, cron) => {
  expect(cronOf({...words, timeZone})).toBe(cron);
  expect(scheduleOf(cron, timeZone)).toEqual({...words, timeZone});
});

test.each(['30 6 * * 1', '0 6 29 2 *', '0 6 31 * *', '0 * * * *', '@daily'])('“%s” has no words', cron => {
  expect(scheduleOf(cron, timeZone)).toBeUndefined();
});
