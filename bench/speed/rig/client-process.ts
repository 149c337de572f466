// A person without a screen, who does what an open sheet and the queue's page would.
import {once} from 'node:events';
import {setTimeout as sleep} from 'node:timers/promises';
import {Zero} from '@rocicorp/zero';
import {WebSocket} from 'ws';
import {RowStore} from '../../../web/sheets/records/row-store.ts';
import {Shown} from '../../../web/sheets/records/shown.ts';
import {syncRows} from '../../../web/sheets/records/sync-rows.ts';
import {WindowLink} from '../../../web/sheets/records/window-link.ts';
import {randomId} from '../../../zero-schema/core/ids.ts';
import type {Json} from '../../../zero-schema/core/json.ts';
import type {Verb} from '../../../zero-schema/core/verbs/verb.ts';
import {mutationFor, mutators} from '../../../zero-schema/mutators.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {PULSE_BUNDLE} from '../../../zero-schema/review/entity-pulse/packs.ts';
import type {Offer, Take} from '../../../zero-schema/review/queue/offer.ts';
import {accept, discard} from '../../../zero-schema/review/triage/verbs.ts';
import {schema} from '../../../zero-schema/schema.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {around, type Frame, SCREEN_ROWS} from '../../../zero-schema/sheets/records/window.ts';
import type {Holding, Order, Seat} from './client.ts';
import {columnId, recordId, SHEET_ID} from './seed.ts';

/** The queue page's own figures. */
const [AHEAD, REFILL_AT, BEHIND] = [12, 8, 30];
/** Everybody edits the rows that everybody holds, in few columns, so that people collide. */
const [, BUSY_ROWS] = around(0, SCREEN_ROWS, 1, 3);
const BUSY_COLUMNS = 5;

const EDIT = /^by (\S+) at (\d+)$/;

process.once('disconnect', () => process.exit());
const [{url, identity, cookie, measures}] = (await once(process, 'message')) as [Seat];
const headers = {cookie, origin: url};

/** Node's own socket cannot send a cookie. */
class SignedInSocket extends WebSocket {
  constructor(address: string, protocols?: string) {
    super(address, protocols, {headers, maxPayload: 0});
  }
}
Object.assign(globalThis, {WebSocket: SignedInSocket});

const zero = new Zero({
  schema,
  mutators,
  userID: identity.userId,
  context: identity,
  cacheURL: `${url}/zero`,
  kvStore: 'mem',
  logLevel: 'error',
});
const scope = {sheetId: SHEET_ID, bundleKey: PULSE_BUNDLE};
for (const asked of [
  zero.preload(queries.sheets.all()),
  zero.preload(queries.sheets.columns({sheetId: SHEET_ID})),
  zero.preload(queries.fires.packs()),
  zero.preload(queries.queue.myDecisions({sheetId: SHEET_ID})),
]) {
  await asked.complete;
}

const [store, link] = [new RowStore(), new WindowLink()];
syncRows(zero, store, SHEET_ID);
Object.assign(globalThis, {location: new URL(url)});
const frame = await new Promise<Frame>(resolve => {
  function opened(): void {
    link.send({kind: 'look', top: 0, hands: [], withRows: true});
    link.send({kind: 'arrange', turn: 1, filter: [], sort: [], sortAgain: false});
  }
  link.connect(SHEET_ID, opened, news => news.kind === 'frame' && resolve(news.frame));
});
await Promise.all(measures.map(key => new Promise<void>(counted => link.subscribeToCount(key, counted))));
const shown = new Shown(frame);
const windowIds = [...shown.known(0, BUSY_ROWS), ...shown.known(frame.length - 1, frame.length)];
store.want(windowIds);
await Promise.all(windowIds.map(id => store.arrival(id)));

const delays: number[] = [];
const seenEdits = new Set(windowIds.flatMap(id => Object.values(store.get(id)?.record.cells ?? {})));
store.subscribe(ids => {
  for (const text of windowIds.flatMap(id => (ids.has(id) ? Object.values(store.get(id)?.record.cells ?? {}) : []))) {
    const [, author, at] = (!seenEdits.has(text) && EDIT.exec(text)) || [];
    if (at && author !== identity.userId) delays.push(Date.now() - Number(at));
    seenEdits.add(text);
  }
});

async function timed(verb: Verb, args: Json): Promise<number> {
  const began = performance.now();
  const outcome = await zero.mutate(mutationFor(verb, {args, eventId: randomId(), at: Date.now()})).server;
  if (outcome.type === 'error') throw new Error(`${verb.name} failed: ${outcome.error.message}`);
  return performance.now() - began;
}

const [waiting, done]: [string[], string[]] = [[], []];
let dropHead = (): void => {};

/** The items at the head of the queue, and their rows. */
function followHead(): () => void {
  const view = zero.materialize(queries.queue.items({itemIds: [...done.slice(-BEHIND), ...waiting]}), {ttl: '30s'});
  let dropRows = (): void => {};
  view.addListener(findings => {
    const drop = dropRows;
    dropRows = store.want(findings.map(({recordId}) => recordId));
    drop();
  });
  return () => {
    view.destroy();
    dropRows();
  };
}

async function refill(): Promise<void> {
  const take: Take = {
    ...scope,
    filter: [],
    heldIds: waiting,
    doneIds: done.slice(-BEHIND),
    count: AHEAD - waiting.length,
  };
  const init = {method: 'POST', headers: {...headers, 'content-type': 'application/json'}, body: JSON.stringify(take)};
  const reply = await fetch(`${url}/api/queue/take`, init);
  if (!reply.ok) throw new Error(`The queue answered ${reply.status}: ${await reply.text()}`);
  const offer: Offer = await reply.json();
  waiting.push(...offer.items.map(({id}) => id));
  const drop = dropHead;
  dropHead = followHead();
  drop();
}
await refill();

const draw = (below: number): number => Math.floor(Math.random() * below);

const edit = (): Promise<number> =>
  timed(setCell, {
    recordId: recordId(1 + draw(BUSY_ROWS)),
    columnId: columnId(2 + draw(BUSY_COLUMNS)),
    text: `by ${identity.userId} at ${Date.now()}`,
  });

async function triage(): Promise<number> {
  const itemId = waiting.shift() ?? '';
  done.push(itemId);
  const elapsed = await timed(done.length % 4 === 0 ? accept : discard, {itemId});
  if (waiting.length <= REFILL_AT) await refill();
  return elapsed;
}

async function work(forMs: number, meanPauseMs: number): Promise<number[]> {
  const times: number[] = [];
  for (const end = performance.now() + forMs; ; ) {
    const pauseMs = 2 * meanPauseMs * Math.random();
    if (performance.now() + pauseMs > end) return times;
    await sleep(pauseMs);
    times.push(await (Math.random() < 0.5 ? edit() : triage()));
  }
}

function holding(): Holding {
  const rows = [...store.wanted.keys()].map(id => [id, [store.get(id)?.record.cells, store.get(id)?.states]]);
  return {rows: Object.fromEntries(rows), counts: measures.map(key => link.countOf(key)), delays};
}

process.on('message', async (order: Order) => {
  process.send?.(order === 'holding' ? holding() : await work(order.forMs, order.meanPauseMs));
});
process.send?.('ready');
