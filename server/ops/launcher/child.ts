import {spawn} from 'node:child_process';
import {appendFileSync, closeSync, mkdirSync, openSync, renameSync, statSync} from 'node:fs';
import {dirname} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {lowerPriority} from './priority.ts';

const LOG_LIMIT_BYTES = 20_000_000;
const RECENT_OUTPUT_CHARACTERS = 2000;
export const STOP_GRACE_MS = 15_000;

export type ChildSpec = {
  name: string;
  program: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  /** What asks it to stop; SIGTERM unless given. */
  stopSignal?: NodeJS.Signals;
  user?: {uid: number; gid: number};
  /** A folder that it gets already open, as descriptor 3. */
  openFolder?: string;
  /** Whether it leaves the processor to the others, and to a browser, when all want it. */
  givesWay?: boolean;
};

export type Child = {
  pid: number | undefined;
  /** Settles when it and the processes that it started are gone. */
  ended: Promise<{ok: boolean; how: string}>;
  recentOutput(): string;
  stop(): Promise<void>;
};

function appendToLog(file: string, text: string): void {
  try {
    const size = statSync(file, {throwIfNoEntry: false})?.size;
    if (size === undefined) mkdirSync(dirname(file), {recursive: true});
    else if (size > LOG_LIMIT_BYTES) renameSync(file, `${file}.1`);
    appendFileSync(file, text, {mode: 0o600});
  } catch {
    // A full disk must not take the launcher down with the log.
  }
}

export function spawnChild(spec: ChildSpec, logFile: string): Child {
  const folders = spec.openFolder ? [openSync(spec.openFolder, 'r')] : [];
  const child = spawn(spec.program, spec.args, {
    env: spec.env,
    ...(spec.user && {...spec.user, cwd: '/'}),
    // Out of the terminal's process group, so that Ctrl-C reaches only the launcher, which stops things in order.
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe', ...folders],
  });
  folders.forEach(closeSync);
  if (spec.givesWay && child.pid) lowerPriority(child.pid);

  let recent = '';
  const record = (text: string): void => {
    recent = (recent + text).slice(-RECENT_OUTPUT_CHARACTERS);
    appendToLog(logFile, text);
  };
  for (const stream of [child.stdout, child.stderr]) stream?.setEncoding('utf8').on('data', record);
  child.on('error', error => record(`${error.message}\n`));

  const ended: Child['ended'] = new Promise(resolve => {
    const settle = (code: number | null, signal: string | null): void =>
      resolve({ok: code === 0, how: signal ?? `exit code ${code}`});
    // Its own children hold the same pipes, so "close" comes once they have gone too.
    child.once('close', settle);
    child.once('exit', (code, signal) => sleep(STOP_GRACE_MS, null, {ref: false}).then(() => settle(code, signal)));
  });

  let stopped: Promise<void> | undefined;
  const stop = async (): Promise<void> => {
    child.kill(spec.stopSignal ?? 'SIGTERM');
    const force = setTimeout(() => child.kill('SIGKILL'), STOP_GRACE_MS);
    await ended;
    clearTimeout(force);
  };
  return {pid: child.pid, ended, recentOutput: () => recent.trim(), stop: () => (stopped ??= stop())};
}
