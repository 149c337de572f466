import * as v from 'valibot';

export const PERIODS = ['day', 'week', 'month', 'quarter'] as const;
export type Period = (typeof PERIODS)[number];

export const PERIOD_WORDS: Record<Period, string> = {
  day: 'Daily',
  week: 'Weekly',
  month: 'Monthly',
  quarter: 'Quarterly',
};

export const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

/** Every month has this day. */
export const LAST_DAY = 28;

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', {timeZone}));
  } catch {
    return false;
  }
}

export const TimeZone = v.pipe(v.string(), v.check(isTimeZone, 'is not a time zone, such as Europe/London'));

const between = (least: number, most: number): v.GenericSchema<number> => {
  const message = `must be a whole number from ${least} to ${most}`;
  return v.pipe(v.number(), v.integer(message), v.minValue(least, message), v.maxValue(most, message));
};

export const ScheduleSchema = v.pipe(
  v.object({
    every: v.picklist(PERIODS),
    /** Of the week, from Monday, or of the month. Quarters begin in January, April, July and October. */
    day: v.optional(between(1, LAST_DAY), 1),
    hour: v.optional(between(0, 23), 6),
    timeZone: TimeZone,
  }),
  v.check(({every, day}) => every !== 'week' || day <= 7, 'has a day of the week from 1 (Monday) to 7'),
);
export type Schedule = v.InferOutput<typeof ScheduleSchema>;

export function cronOf({every, day, hour}: Schedule): string {
  const days = {day: '* * *', week: `* * ${day % 7}`, month: `${day} * *`, quarter: `${day} 1,4,7,10 *`};
  return `0 ${hour} ${days[every]}`;
}

/** Undefined for an expression that the words cannot say. */
export function scheduleOf(cron: string, timeZone: string): Schedule | undefined {
  const [, hour, date, , weekday] = cron.split(' ').map(Number);
  const day = date || (Number.isNaN(weekday) ? 1 : weekday || 7);
  return PERIODS.map(every => ({every, day, hour: hour ?? 0, timeZone})).find(
    schedule => v.is(ScheduleSchema, schedule) && cronOf(schedule) === cron,
  );
}
