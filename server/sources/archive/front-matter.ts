import {randomUUID} from 'node:crypto';
import {z} from 'zod';
import type {FailureCause} from '../../../zero-schema/sheets/targets/outcome.ts';
import {READERS, VERDICTS} from '../../../zero-schema/sources/model.ts';
import {TYPED_FIELDS} from './as-source.ts';

const Text = z.string().refine(text => !text.includes('\0') && text.isWellFormed(), 'cannot be stored');
/** Files are edited by hand too, where a blank is null and a year is a number. */
const Loose = z
  .union([Text, z.number()])
  .nullish()
  .transform(value => String(value ?? ''));
const Maybe = Text.nullable().default(null);
const Texts = z.array(Text).default([]);
const Instant = z.number().min(0).max(253_402_300_799_999);
const Time = z
  .string()
  .optional()
  .transform(text => (text ? Date.parse(text) : Date.now()))
  .pipe(Instant);
const Signed = {url: Text, note: Text, by: Maybe, at: Instant};

export const IndexFront = z.object({
  name: Loose,
  sample: z.boolean().default(false),
  reader: z.enum(READERS).default('built-in'),
  date_curated_initial: Time,
  curated_by: z.union([Text.transform(name => [name]), Texts]).default([]),
  sections: Texts,
  sources: z.array(z.object({url: Text, file: Maybe})).default([]),
});

export const SearchFront = z.object({
  search_id: Text.default(() => randomUUID()),
  search_query: Loose,
  searched_at: Time,
  kind: z.enum(['search', 'import']).default('search'),
  provider: Text.default('searxng'),
  engines: Texts,
  searxng_instance: Maybe,
  status: z.enum(['open', 'exhausted']).default('open'),
  launched_from: Maybe,
  outcome: Maybe,
  warnings: Texts,
  picks: Texts,
  candidates: z.array(z.object({url: Text, title: Loose, snippet: Loose, engines: Texts, flag: Maybe})).default([]),
});

const Ruling = z.object({
  url: Text,
  verdict: z.enum(VERDICTS),
  reason: Text,
  cause: Maybe.transform(cause => cause as FailureCause | null),
  confidence: z.number(),
  description: Text,
  excerpt: Text,
  isPdf: z.boolean(),
  at: Instant,
});

const Fetched = z.object({
  url: Text,
  reader: z.enum(READERS),
  at: Instant,
  words: z.number(),
  isPdf: z.boolean(),
  problem: Maybe,
});

export const SourceFront = z.object({
  source_id: z.guid().default(() => randomUUID()),
  url: Loose,
  title: Loose,
  claimed_title: Loose,
  publisher: Loose,
  published_at: Loose,
  sections: z.union([Loose, Texts.transform(names => names.join(', '))]).default(''),
  sensitivity: Loose,
  note: Loose,
  source: Text.default('analyst-added'),
  found_by: z.array(z.object({searchId: Maybe, tool: Text, query: Text, detail: Text})).default([]),
  asset_path: Maybe,
  winnow: z
    .object({
      position: z.number().default(Number.MAX_SAFE_INTEGER),
      typed: z.array(z.enum(TYPED_FIELDS)).default([]),
      others: z.array(z.tuple([Text, Text])).default([]),
      ranks: z.array(z.tuple([Text, z.number()])).default([]),
      flag: Maybe,
      ruling: Ruling.nullable().default(null),
      override: z
        .object({...Signed, verdict: z.enum(VERDICTS)})
        .nullable()
        .default(null),
      decision: z
        .object({...Signed, status: z.enum(['promoted', 'archived', 'rejected'])})
        .nullable()
        .default(null),
      fetched: Fetched.nullable().default(null),
    })
    .prefault({}),
});
