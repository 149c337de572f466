import {fork} from 'node:child_process';
import {once} from 'node:events';
import {LOOPBACK_ONLY} from '../../server/ops/launcher/testing/launch.ts';

const HOST_COUNT = 2000;
const ANSWER_MS = 200;

const ADDRESSES = Array.from({length: HOST_COUNT}, (_, at) => `127.1.${Math.floor(at / 250)}.${(at % 250) + 1}`);

/** What a stack needs in its environment to reach the hosts, and nothing else. */
export const HOSTS_ENV = {
  WINNOW_ALLOW_HOSTS: '127.1.0.0/21',
  NO_PROXY: [LOOPBACK_ONLY.NO_PROXY, ...ADDRESSES].join(','),
};

/** Hosts, counted from 0, whose home page is a 10 MB table, or whose replies come a byte a second. */
export type Quirks = {huge: number[]; dripping: number[]};
export type HostsOrder = {addresses: string[]; answerMs: number; quirks: Quirks};

/** What the hosts have been asked since the last tally. */
export type Tally = {
  /** The paths asked of each address, in order. */
  asked: Record<string, string[]>;
  /** The most requests that were ever open at once. */
  mostAtOnce: number;
};

export type Hosts = {
  /** The website of a sheet's row, counted from 0. Rows take the hosts in turn. */
  websiteOf(row: number): string;
  origins: string[];
  tally(): Promise<Tally>;
  stop(): void;
};

/** Organisations' sites on loopback addresses, served by a process of their own so that they hold up no measurement. */
export async function startHosts(quirks: Quirks = {huge: [], dripping: []}): Promise<Hosts> {
  const child = fork(new URL('hosts-process.ts', import.meta.url));
  async function ask<Answer>(message: HostsOrder | 'tally'): Promise<Answer> {
    child.send(message);
    const [answer] = await once(child, 'message', {signal: AbortSignal.timeout(60_000)});
    return answer;
  }
  const port = await ask<number>({addresses: ADDRESSES, answerMs: ANSWER_MS, quirks});
  const origins = ADDRESSES.map(address => `http://${address}:${port}`);
  return {
    websiteOf: row => `${origins[row % HOST_COUNT]}/`,
    origins,
    tally: () => ask('tally'),
    stop: () => child.kill(),
  };
}
