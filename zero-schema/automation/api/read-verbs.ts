import * as v from 'valibot';
import type {JsonObject} from '../../core/json.ts';
import {Id} from '../../core/verbs/args.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import type {Column, Finding, Fire, Item, Receipt, Run, Sheet, SheetRecord} from '../../schema.ts';
import {FilterSchema} from '../../sheets/filters/filter.ts';
import type {Pack} from '../../sheets/targets/pack.ts';
import {PackKey} from '../../sheets/targets/pack.ts';

/** `next` is the cursor of the following page, or null on the last. */
export type Page<Row> = {rows: Row[]; next: string | null};

const Paging = {
  limit: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(1000)), 100),
  cursor: v.optional(Id),
};

const READ = {role: 'viewer', effect: 'read'} as const;

export const listSheets = defineVerb({
  ...READ,
  name: 'sheet.list',
  description: "Lists the workspace's sheets.",
  args: v.object(Paging),
  returns: returns<Page<Sheet>>(),
});

export const readSheet = defineVerb({
  ...READ,
  name: 'sheet.get',
  description: 'Gives a sheet with its columns.',
  args: v.object({sheetId: Id}),
  returns: returns<Sheet & {columns: Column[]}>(),
});

export const listRecords = defineVerb({
  ...READ,
  name: 'record.list',
  description: "Lists a sheet's records in order, optionally filtered. Cells are keyed by column id.",
  args: v.object({sheetId: Id, filter: v.optional(FilterSchema, []), ...Paging}),
  returns: returns<Page<SheetRecord>>(),
});

export const readRecord = defineVerb({
  ...READ,
  name: 'record.get',
  description: 'Gives one record, with who decided each of its values.',
  args: v.object({recordId: Id}),
  returns: returns<SheetRecord>(),
});

export const listRuns = defineVerb({
  ...READ,
  name: 'run.list',
  description: "Lists a record's runs, newest first.",
  args: v.object({recordId: Id, packKey: v.optional(PackKey), ...Paging}),
  returns: returns<Page<Run>>(),
});

/** `triage` is its finding, which a copy lacks. `seenBefore` is the decision that stood when this run found it. */
export type ListedItem = Item & {
  triage?: Finding & {isOpen: boolean; seen: boolean; released: boolean};
  seenBefore: JsonObject | null;
};

export const listItems = defineVerb({
  ...READ,
  name: 'item.list',
  description: "Lists a run's items, most confident first, each with the decision on it.",
  args: v.object({runId: Id, ...Paging}),
  returns: returns<Page<ListedItem>>(),
});

export const listFires = defineVerb({
  ...READ,
  name: 'fire.list',
  description: "Lists a record's fires, newest first.",
  args: v.object({recordId: Id, ...Paging}),
  returns: returns<Page<Fire>>(),
});

export const readReceipt = defineVerb({
  ...READ,
  name: 'receipt.get',
  description: 'Gives a fire with its receipt: the requests, the start of each reply, and the interpretation.',
  args: v.object({fireId: Id}),
  returns: returns<Fire & {receipt: Receipt | null}>(),
});

export const listPacks = defineVerb({
  ...READ,
  name: 'pack.list',
  description: 'Lists the packs that can be fired, with their steps.',
  args: v.object({}),
  returns: returns<Pack[]>(),
});
