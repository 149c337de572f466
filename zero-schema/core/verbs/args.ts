import * as v from 'valibot';
import {MAX_CELL_LENGTH} from '../limits.ts';
import {figure} from '../words.ts';

// Postgres can store neither a NUL nor half of a surrogate pair.
const storable = v.check<string, string>(
  text => !text.includes('\0') && text.isWellFormed(),
  'holds a character that cannot be stored',
);

export const Id = v.pipe(v.string(), v.regex(/^[\w.:-]{1,160}$/, 'is not an id'));

export const Text = v.pipe(
  v.string(),
  v.maxLength(MAX_CELL_LENGTH, `is longer than ${figure(MAX_CELL_LENGTH)} characters`),
  storable,
);

export const Name = v.pipe(
  v.string(),
  v.trim(),
  v.minLength(1, 'cannot be empty'),
  v.maxLength(200, 'is longer than 200 characters'),
  storable,
);

/** From a verb's preview. With it, the verb refuses to do anything but what the preview showed. */
export const Seen = v.optional(Id);

export const Percent = v.pipe(v.number(), v.minValue(0), v.maxValue(100));
