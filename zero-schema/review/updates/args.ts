import * as v from 'valibot';
import {Text} from '../../core/verbs/args.ts';

const LATEST = Date.UTC(9999, 0);

/** A time in milliseconds or an ISO date, as milliseconds. */
export const Moment = v.pipe(
  v.union([v.number(), v.string()]),
  v.transform(time =>
    typeof time === 'number' ? time : /^\d{4}-\d\d-\d\d/.test(time) ? Date.parse(time) : Number.NaN,
  ),
  v.check(time => time >= 0 && time < LATEST, 'is not a date, such as 2026-12-01, or a time in milliseconds'),
);

export const Search = v.optional(v.pipe(Text, v.maxLength(200, 'is longer than 200 characters')));
