import * as v from 'valibot';
import {Id, Name, Text} from '../core/verbs/args.ts';
import {MAX_SOURCES} from './model.ts';

export const SourceIds = v.pipe(v.array(Id), v.minLength(1, 'names no source'), v.maxLength(MAX_SOURCES));

export const Note = v.pipe(Text, v.trim());

const SectionName = v.pipe(Name, v.regex(/^[^,;\n]*$/, 'cannot hold a comma, a semicolon or a line break'));

export const Sections = v.pipe(v.array(SectionName), v.maxLength(100));

/** A pasted answer or draft, which can be longer than a cell. */
export const Document = v.pipe(
  v.string(),
  v.maxLength(1_000_000, 'is longer than a million characters'),
  v.check(text => !text.includes('\0') && text.isWellFormed(), 'holds a character that cannot be stored'),
);
