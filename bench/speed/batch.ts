import {setTimeout as sleep} from 'node:timers/promises';
import {PROBE_ROWS} from '../../zero-schema/enrich/batches/batch.ts';
import {NEWS_PAGE} from '../../zero-schema/enrich/packs/news-page.ts';
import type {Report} from './report.ts';
import {startBatchOn, withHosts} from './rig/batch.ts';
import {floorSubject, openSheet, winnowPair, winnowSubject, withPair} from './rig/pages.ts';
import type {Rig} from './rig/rig.ts';
import {idleEdits, typeEdits} from './rig/type-edit.ts';
import {framesOf, frameTimes} from './scrolling.ts';

const BATCH_ROWS = 10_000;
const EDITING_MS = 60_000;

/** The edits begin as the batch is started, on the rows that it fires first, and go on through its first minute. */
async function measureEdits(rig: Rig, report: Report, rows: number): Promise<void> {
  await withPair(rig, winnowPair(rig, NEWS_PAGE.key), async (mine, theirs) => {
    const idle = await idleEdits(mine, theirs);
    const until = Date.now() + EDITING_MS;
    const [batch, during] = await Promise.all([
      startBatchOn(rig, rows),
      typeEdits(mine, theirs, () => Date.now() < until),
    ]);
    const {status, found} = await batch.read();
    if (found <= PROBE_ROWS || status === 'paused') throw new Error('The batch did not run during the edits.');
    if (status === 'running') await batch.cancel();
    report.add(rig.size, {
      name: 'A colleague’s edit during a batch',
      unit: 'ms',
      samples: during.map(({colleague}) => colleague),
      base: {name: 'idle', samples: idle.map(({colleague}) => colleague)},
      by: 'p95',
      target: {atMost: 10},
    });
  });
}

/** The batch starts at the top of the sheet, so its results arrive in the rows that are scrolled over. */
async function measureFrames(rig: Rig, report: Report, rows: number): Promise<void> {
  const page = await openSheet(rig, winnowSubject(rig, rig.me, NEWS_PAGE.key));
  const floorPage = await openSheet(rig, floorSubject(rig));
  const batch = await startBatchOn(rig, rows);
  for (let state = await batch.read(); state.probing; state = await batch.read()) {
    if (state.status !== 'running') throw new Error(`The batch stopped: ${state.pause?.reason}`);
    await sleep(250);
  }
  const before = await batch.read();
  const samples = await frameTimes(page);
  if ((await batch.read()).found === before.found) throw new Error('No result arrived during the scrolling.');
  await page.context().close();
  const beside = await frameTimes(floorPage);
  const wasBusy = (await batch.read()).status === 'running';
  if (wasBusy) await batch.cancel();
  await floorPage.context().close();
  report.add(rig.size, {
    name: 'Scrolling while results stream in, a frame',
    unit: 'ms',
    samples,
    base: {name: 'floor, at rest', samples: await framesOf(rig, floorSubject(rig))},
    by: 'p95',
    target: {atMost: 1.5},
  });
  // No result reaches the floor, so this is only what sharing the processor with the batch costs.
  if (wasBusy)
    report.add(rig.size, {name: 'Scrolling the floor beside that batch, a frame', unit: 'ms', samples: beside});
}

export async function measureDuringBatch(rig: Rig, report: Report): Promise<void> {
  const rows = Math.min(BATCH_ROWS, rig.size);
  await withHosts(rig, rows, () => measureEdits(rig, report, rows));
  await withHosts(rig, rows, () => measureFrames(rig, report, rows));
}
