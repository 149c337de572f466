import * as v from 'valibot';
import {PackKey} from '../packs/pack.ts';
import {Id} from '../verbs/args.ts';

export const PRESENCE_PATH = '/presence/';

/** A place travels between servers in a NOTIFY, which holds 8,000 bytes. */
export const MAX_MESSAGE_BYTES = 7000;

const Ids = v.pipe(v.array(Id), v.maxLength(500));

/** Where somebody is in a sheet. It is all that a browser may say: the server adds who they are. */
export const PlaceSchema = v.object({
  bundleKey: PackKey,
  cursor: v.nullable(v.object({recordId: Id, columnId: v.union([Id, v.literal('')])})),
  selection: v.nullable(v.object({recordIds: Ids, columnIds: Ids})),
  /** The record whose block is open. */
  openId: v.nullable(Id),
  itemId: v.nullable(Id),
  typing: v.boolean(),
});

export type Place = v.InferOutput<typeof PlaceSchema>;

/** One tab. `at` is when it last moved. */
export type Peer = {id: string; userId: string; place: Place; at: number};

export type PresenceMessage = {peer: Peer} | {gone: string};
