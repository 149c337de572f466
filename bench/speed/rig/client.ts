import {createHash} from 'node:crypto';
import {Zero} from '@rocicorp/zero';
import {WebSocket} from 'ws';
import {randomId} from '../../../zero-schema/core/ids.ts';
import type {Json} from '../../../zero-schema/core/json.ts';
import type {Verb} from '../../../zero-schema/core/verbs/verb.ts';
import {mutationFor, mutators} from '../../../zero-schema/mutators.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {PULSE_BUNDLE} from '../../../zero-schema/review/entity-pulse/packs.ts';
import type {Offer, Take} from '../../../zero-schema/review/queue/offer.ts';
import {accept, discard} from '../../../zero-schema/review/triage/verbs.ts';
import {type SheetRecord, schema} from '../../../zero-schema/schema.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import type {Rig} from './rig.ts';
import {columnId, recordId, SHEET_ID} from './seed.ts';
import type {Member} from './winnow.ts';

/** A person without a screen: a Zero client that holds the whole sheet and a head of the queue, as their page would. */
export type Client = {
  /** Each gives the milliseconds until the server's answer has synced back. */
  edit(): Promise<number>;
  triage(): Promise<number>;
  /** How long each edit by somebody else took to arrive here, since the last call. */
  takeDelays(): number[];
  /** Equal for two holders of the same records and states. */
  fingerprint(): string;
  close(): Promise<void>;
};

/** The queue page's own figures. */
const [AHEAD, REFILL_AT] = [12, 8];
/** Few, so that people collide on rows and cells. */
const [BUSY_ROWS, BUSY_COLUMNS] = [200, 5];

const EDIT = /^by (\S+) at (\d+)$/;

const sortedKeys = (_: string, value: unknown): unknown =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort())
    : value;

export function fingerprintOf(values: ReadonlyMap<string, unknown>): string {
  const hash = createHash('sha1');
  for (const id of [...values.keys()].sort()) hash.update(id + JSON.stringify(values.get(id), sortedKeys));
  return hash.digest('hex');
}

const cookies = new Map<string, string>();

/** Node's own socket cannot send a cookie. */
class SignedInSocket extends WebSocket {
  constructor(address: string, protocols: string) {
    const url = new URL(address);
    const cookie = cookies.get(url.searchParams.get('userID') ?? '');
    super(url, protocols, {headers: {cookie, origin: `http://${url.host}`}, maxPayload: 0});
  }
}

export async function connectClient({winnow}: Rig, {identity, cookie, request}: Member): Promise<Client> {
  cookies.set(identity.userId, cookie);
  Object.assign(globalThis, {WebSocket: SignedInSocket});
  const zero = new Zero({
    schema,
    mutators,
    userID: identity.userId,
    context: identity,
    cacheURL: `${winnow.url}/zero`,
    kvStore: 'mem',
    logLevel: 'error',
    // This one process takes in every client's sheet, and meanwhile reads no answers to pings.
    pingTimeoutMs: 60_000,
  });
  const held = new Map<string, unknown>();
  const delays: number[] = [];
  function noteDelays({id, cells}: SheetRecord): unknown {
    const before = held.get(id) as SheetRecord['cells'] | undefined;
    for (const [column, text] of before ? Object.entries(cells) : []) {
      const [, author, at] = (text !== before?.[column] && EDIT.exec(text)) || [];
      if (at && author !== identity.userId) delays.push(Date.now() - Number(at));
    }
    return cells;
  }
  const scope = {sheetId: SHEET_ID, bundleKey: PULSE_BUNDLE};
  for (const asked of [
    zero.preload(queries.sheets.all()),
    zero.preload(queries.sheets.columns({sheetId: SHEET_ID})),
    zero.preload(queries.fires.packs()),
    zero.preload(queries.queue.myDecisions({sheetId: SHEET_ID})),
  ]) {
    await asked.complete;
  }
  const ids = Array.from({length: 200}, (_, index) => recordId(index + 1));
  zero.materialize(queries.sheets.rows({ids})).addListener(rows => {
    for (const row of rows) held.set(row.id, noteDelays(row as SheetRecord));
  });

  async function timed(verb: Verb, args: Json): Promise<number> {
    const began = performance.now();
    const outcome = await zero.mutate(mutationFor(verb, {args, eventId: randomId(), at: Date.now()})).server;
    if (outcome.type === 'error') throw new Error(`${verb.name} failed: ${outcome.error.message}`);
    return performance.now() - began;
  }

  const [waiting, done]: [string[], string[]] = [[], []];
  let head: {cleanup(): void} | undefined;
  async function refill(): Promise<void> {
    const take: Take = {
      ...scope,
      filter: [],
      heldIds: waiting,
      doneIds: done.slice(-30),
      count: AHEAD - waiting.length,
    };
    const init = {method: 'POST', headers: {'content-type': 'application/json'}, body: JSON.stringify(take)};
    const offer: Offer = await (await request('/queue/take', init)).json();
    waiting.push(...offer.items.map(({id}) => id));
    head?.cleanup();
    head = zero.preload(queries.queue.items({itemIds: [...waiting]}), {ttl: '30s'});
  }
  await refill();

  const draw = (below: number): number => Math.floor(Math.random() * below);
  return {
    edit: () =>
      timed(setCell, {
        recordId: recordId(1 + draw(BUSY_ROWS)),
        columnId: columnId(2 + draw(BUSY_COLUMNS)),
        text: `by ${identity.userId} at ${Date.now()}`,
      }),
    async triage() {
      const itemId = waiting.shift() ?? '';
      done.push(itemId);
      const elapsed = await timed(done.length % 4 === 0 ? accept : discard, {itemId});
      if (waiting.length <= REFILL_AT) await refill();
      return elapsed;
    },
    takeDelays: () => delays.splice(0),
    fingerprint: () => fingerprintOf(held),
    close: () => zero.close(),
  };
}
