import {existsSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {STOP_GRACE_MS} from './child.ts';
import {writePrivateJson} from './data-folder.ts';
import {isAlive, type ProcessIdentity} from './process-identity.js';

export type ChildRecord = ProcessIdentity & {stopSignal: NodeJS.Signals};

const recordFile = (dataDir: string): string => join(dataDir, 'children.json');

export function recordChildren(dataDir: string, children: ChildRecord[]): void {
  writePrivateJson(recordFile(dataDir), children);
}

export function signalIfAlive(child: ProcessIdentity, signal: NodeJS.Signals): void {
  try {
    if (isAlive(child)) process.kill(child.pid, signal);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}

/** Stops what a killed launcher left running on this folder. Only the holder of its lock may call this. */
export async function stopOrphans(dataDir: string): Promise<void> {
  if (!existsSync(recordFile(dataDir))) return;
  const orphans: ChildRecord[] = JSON.parse(readFileSync(recordFile(dataDir), 'utf8'));
  for (const orphan of orphans) signalIfAlive(orphan, orphan.stopSignal);
  const deadline = Date.now() + STOP_GRACE_MS;
  while (orphans.some(isAlive) && Date.now() < deadline) await sleep(50);
  for (const orphan of orphans) signalIfAlive(orphan, 'SIGKILL');
}
