import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {PackKey} from '../targets/pack.ts';

/** The sheet's id follows it. */
export const PRESENCE_PATH = '/presence/';

/** A place travels between servers in a NOTIFY, which holds 8,000 bytes. */
export const MAX_MESSAGE_BYTES = 7000;

/** How often a server repeats its tabs' places. A tab that misses three repeats is taken to be gone. */
export const HEARTBEAT_MS = 8000;

/** The grid has columns that the sheet lacks, with ids of their own. */
const GridColumnId = v.pipe(v.string(), v.maxLength(160));

/** Where somebody is in a sheet. It is all that a browser may say: the server adds who they are. */
export const WhereaboutsSchema = v.object({
  /** Null in the whole table. */
  bundleKey: v.nullable(PackKey),
  allColumns: v.boolean(),
  cursor: v.nullable(v.object({recordId: Id, columnId: GridColumnId})),
  selection: v.nullable(v.object({recordIds: v.array(Id), columnIds: v.array(GridColumnId)})),
  /** The record whose block is open. */
  openId: v.nullable(Id),
  itemId: v.nullable(Id),
  typing: v.boolean(),
});

export type Whereabouts = v.InferOutput<typeof WhereaboutsSchema>;

/** One tab. `at` is when it last moved. */
export type Peer = {id: string; userId: string; place: Whereabouts; at: number};

export type PresenceMessage = {peer: Peer} | {gone: string};
