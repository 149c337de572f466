import {fork} from 'node:child_process';
import {once} from 'node:events';
import {join} from 'node:path';
import {WINDOW_PATH, type WindowRequest} from '../../../zero-schema/sheets/records/window.ts';
import {newPage, winnowSubject} from './pages.ts';
import type {Rig} from './rig.ts';
import type {Member} from './winnow.ts';

export type Seat = Pick<Member, 'identity' | 'cookie'> & {url: string; measures: readonly string[]};
type Pace = {forMs: number; meanPauseMs: number};
export type Order = Pace | 'holding';

export type Holding = {
  /** The cells of each record that the client holds, with the states of its packs, by id. */
  rows: Record<string, unknown>;
  counts: (number | undefined)[];
  /** How long each edit by somebody else took to arrive. */
  delays: number[];
};

export type Client = {
  pid: number;
  /** Edits and decides, and gives the milliseconds until the server's answer to each had synced back. */
  work(pace: Pace): Promise<number[]>;
  holding(): Promise<Holding>;
};

/** What a real page has the server count while its queue is open, each as JSON. */
export async function measuresOfAPage(rig: Rig): Promise<string[]> {
  const page = await newPage(rig, rig.me);
  let measures: string[] = [];
  page.on('websocket', socket => {
    if (!socket.url().includes(WINDOW_PATH)) return;
    socket.on('framesent', ({payload}) => {
      const request: WindowRequest = JSON.parse(String(payload));
      if (request.kind === 'count') measures = request.measures.map(([, measure]) => JSON.stringify(measure));
    });
  });
  await page.goto(winnowSubject(rig).url);
  await page.locator('.ag-cell').first().waitFor();
  await page.keyboard.press('q');
  await page.getByText(/\d items left/).waitFor();
  await page.context().close();
  return measures;
}

/** A new member's client, in a process of its own, so that no client waits for another's turn or garbage. */
export async function startClient({winnow, dataDir, leftovers}: Rig, measures: readonly string[]): Promise<Client> {
  const {identity, cookie} = await winnow.join();
  const env = {...process.env, NODE_COMPILE_CACHE: join(dataDir, 'compiled')};
  const child = fork(new URL('client-process.ts', import.meta.url), {env});
  leftovers.defer(() => void child.kill());
  const ended = new AbortController();
  child.once('exit', () => ended.abort());
  async function ask<Answer>(message: Seat | Order): Promise<Answer> {
    child.send(message);
    const [answer] = await once(child, 'message', {signal: ended.signal}).catch(cause => {
      throw new Error('A client ended early. Its error is above.', {cause});
    });
    return answer;
  }
  await ask({url: winnow.url, identity, cookie, measures});
  return {pid: child.pid ?? 0, work: pace => ask(pace), holding: () => ask('holding')};
}
