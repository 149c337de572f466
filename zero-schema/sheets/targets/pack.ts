import * as v from 'valibot';
import {CONNECTOR_IDS} from '../../catalogue.ts';
import type {JsonObject} from '../../core/json.ts';
import {Name, Text} from '../../core/verbs/args.ts';
import {FIELD_KEYS} from '../fields/fields.ts';

export const PackKey = v.pipe(v.string(), v.regex(/^[a-z\d][a-z\d-]{0,63}$/, 'must be lower-case words and hyphens'));

export const PackKeys = v.pipe(v.array(PackKey), v.minLength(1, 'choose at least one'), v.maxLength(60));

/** Templates by parameter name. Tokens are {{name}}, {{website}}, {{domain}} and any {{Column name}}. */
export const Params = v.record(Name, Text);

const StepSchema = v.object({
  /** Unique in the pack. It is the connector's id unless the pack uses that connector twice. */
  id: PackKey,
  connector: v.picklist(CONNECTOR_IDS),
  label: v.optional(Name),
  params: Params,
  /** False for a step that is only fired directly, from its own chip. */
  inChain: v.boolean(),
  /** What its items are, such as "news_coverage", in a pack that gathers several kinds. */
  contentType: v.optional(Name),
});

export const PackSchema = v.object({
  key: PackKey,
  name: Name,
  /** What it finds, as in "Has no news page". */
  noun: Name,
  /** Its field. */
  want: v.picklist(FIELD_KEYS),
  shape: v.picklist(['single', 'list']),
  bundle: v.nullable(PackKey),
  /** The name of the column it fills, which is created if the sheet lacks it. */
  target: Name,
  /** Columns to read in place of the sheet's own name and website columns, and others to show beside them. */
  identity: v.object({name: v.optional(Name), website: v.optional(Name), others: v.array(Name)}),
  steps: v.pipe(v.array(StepSchema), v.minLength(1, 'needs at least one connector'), v.maxLength(30)),
  /** Whether a row stops at the first step that finds something, or tries them all. */
  walk: v.picklist(['until-found', 'all']),
  /** Settings particular to one kind of pack, such as a brief. */
  settings: v.optional(
    v.pipe(
      v.record(v.string(), v.unknown()),
      v.transform(value => value as JsonObject),
    ),
  ),
});

export type Step = v.InferOutput<typeof StepSchema>;
export type Pack = v.InferOutput<typeof PackSchema>;

/** What the grid shows at one time: several packs, or one alone. */
export type Bundle = {key: string; name: string; packs: Pack[]};

export const bundleKeyOf = (pack: Pack): string => pack.bundle ?? pack.key;

/** Packs that are fired together. Packs of several bundles go by the first one's key. */
export function bundleOfPacks(packs: Pack[]): Bundle {
  const [first] = packs;
  return {
    key: first ? bundleKeyOf(first) : '',
    name: first && packs.length === 1 ? first.name : `${packs.length} columns`,
    packs,
  };
}
