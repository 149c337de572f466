import {setTimeout as sleep} from 'node:timers/promises';
import type {Page} from '@playwright/test';
import {figure} from '../../zero-schema/core/words.ts';
import {PROBE_ROWS} from '../../zero-schema/enrich/batches/batch.ts';
import {NEWS_PAGE} from '../../zero-schema/enrich/packs/news-page.ts';
import type {Report} from './report.ts';
import {BATCH_ROWS, giveHosts, startBatchOn} from './rig/batch.ts';
import {floorOf, floorSubject, openSheet, winnowSubject} from './rig/pages.ts';
import {settle} from './rig/processes.ts';
import type {Rig} from './rig/rig.ts';

const SCROLLED_ROWS = 500;
/** About 110 rows a second, as a wheel spun hard gives. */
const PIXELS_A_FRAME = 60;

/** Scrolls down and up over the first rows, and gives the time between frames. */
function frameTimes({effort}: Rig, page: Page): Promise<number[]> {
  return page.evaluate(
    async ([frames, pixels, rowCount]) => {
      const scroller = document.querySelector('.ag-grid-viewport');
      const depth = rowCount * (document.querySelector('.ag-row')?.getBoundingClientRect().height ?? 0);
      if (!scroller || !depth) throw new Error('The grid cannot be scrolled.');
      // On a starved machine, Chromium's compositor has been seen to stop for good while the page's script runs on.
      const nextFrame = (): Promise<number> =>
        new Promise((resolve, reject) => {
          const stall = setTimeout(reject, 10_000, new Error('Chromium drew no frame for ten seconds.'));
          requestAnimationFrame(now => {
            clearTimeout(stall);
            resolve(now);
          });
        });
      const times: number[] = [];
      for (let last = await nextFrame(); times.length < frames; ) {
        const travelled = ((times.length + 1) * pixels) % (2 * depth);
        scroller.scrollTop = Math.min(travelled, 2 * depth - travelled);
        if (times.length === 0 && scroller.scrollTop === 0) throw new Error('The grid did not scroll.');
        const now = await nextFrame();
        times.push(now - last);
        last = now;
      }
      scroller.scrollTop = 0;
      return times;
    },
    [effort.frames, PIXELS_A_FRAME, SCROLLED_ROWS] as const,
  );
}

export async function measureScrolling(rig: Rig, report: Report): Promise<void> {
  const floorName = `floor at ${figure(floorOf(rig).size)}`;
  const add = (name: string, samples: number[], floor: number[]): void =>
    report.add(rig.size, {
      name,
      unit: 'ms',
      samples,
      base: {name: floorName, samples: floor},
      by: 'p95',
      target: {atMost: 1.5},
    });

  const floorPage = await openSheet(rig, floorSubject(rig));
  const restingPage = await openSheet(rig, winnowSubject(rig));
  const atRest = await frameTimes(rig, restingPage);
  await restingPage.context().close();
  await settle();
  add('Scrolling, a frame', atRest, await frameTimes(rig, floorPage));

  // The batch starts at the top of the sheet, so its results arrive in the rows that are scrolled over.
  await giveHosts(rig, BATCH_ROWS);
  const page = await openSheet(rig, winnowSubject(rig, rig.me, NEWS_PAGE.key));
  const batch = await startBatchOn(rig, BATCH_ROWS);
  // After its first rows have passed, the next results take some seconds to come.
  for (let state = await batch.read(); state.probing || state.found <= PROBE_ROWS; state = await batch.read()) {
    if (state.status !== 'running') throw new Error(`The batch stopped: ${state.pause?.reason}`);
    await sleep(250);
  }
  async function framesInBatch(scrolled: Page): Promise<number[]> {
    const before = await batch.read();
    const times = await frameTimes(rig, scrolled);
    const {status, found} = await batch.read();
    if (status !== 'running' || found === before.found) throw new Error('The batch did not run during the scrolling.');
    await scrolled.context().close();
    return times;
  }
  add('Scrolling during a batch, a frame', await framesInBatch(page), await framesInBatch(floorPage));
}
