import * as v from 'valibot';
import {Text} from '../../core/verbs/args.ts';

export const ReadOptionsSchema = v.optional(
  v.object({
    separator: v.optional(Text),
    encoding: v.optional(Text),
    headerRow: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0))),
    worksheet: v.optional(Text),
    keepRows: v.optional(v.array(v.pipe(v.number(), v.integer(), v.minValue(1)))),
  }),
  {},
);
