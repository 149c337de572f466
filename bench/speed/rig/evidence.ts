import {cpSync} from 'node:fs';
import {join} from 'node:path';
import type {Rig} from './rig.ts';

/** Keeps what would explain a failure: the servers' logs, and a picture of each open page. */
export async function keepEvidence({dataDir, browser}: Rig, folder: string): Promise<void> {
  cpSync(join(dataDir, 'winnow', 'logs'), folder, {recursive: true});
  for (const [at, page] of browser
    .contexts()
    .flatMap(context => context.pages())
    .entries()) {
    await page.screenshot({path: join(folder, `page-${at + 1}.png`), timeout: 10_000});
  }
}
