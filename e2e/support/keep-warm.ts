// `npm run warm`: an empty Winnow that browser tests borrow for as long as this runs.
import {mkdirSync, rmSync} from 'node:fs';
import {lockFile} from '../../server/ops/launcher/data-folder.ts';
import {lockHolder} from '../../server/ops/launcher/lock.js';
import {stopOrphans} from '../../server/ops/launcher/orphans.ts';
import {launchForTests} from './stack.ts';
import {noteServedBuild, WARM_DIR} from './warm-stack.ts';

const holder = lockHolder(lockFile(WARM_DIR));
if (holder) {
  console.error(`A warm stack is already running (process ${holder}).`);
  process.exit(1);
}
await stopOrphans(WARM_DIR);
rmSync(WARM_DIR, {recursive: true, force: true});
mkdirSync(WARM_DIR, {mode: 0o700});
noteServedBuild();

const winnow = await launchForTests(WARM_DIR);
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => void winnow.stop());
const {pid} = await winnow.ready();
console.log(`${winnow.output()}\n\`npm run test:e2e\` now uses this Winnow (process ${pid}).`);
await winnow.exited;
rmSync(WARM_DIR, {recursive: true, force: true});
