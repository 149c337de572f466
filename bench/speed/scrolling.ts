import type {Page} from '@playwright/test';
import type {Report} from './report.ts';
import {floorSubject, openSheet, type Subject, winnowSubject} from './rig/pages.ts';
import type {Rig} from './rig/rig.ts';

const SCROLLING = 'Scrolling, a frame';

const FRAMES = 600;
/** About 110 rows a second, as a wheel spun hard gives. */
const PIXELS_A_FRAME = 60;

/** Scrolls down and up over the first `rows` rows, and gives the time between frames. */
export function frameTimes(page: Page, rows = 500): Promise<number[]> {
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
    [FRAMES, PIXELS_A_FRAME, rows] as const,
  );
}

export async function framesOf(rig: Rig, subject: Subject): Promise<number[]> {
  const page = await openSheet(rig, subject);
  const times = await frameTimes(page);
  await page.context().close();
  return times;
}

export async function measureScrolling(rig: Rig, report: Report): Promise<void> {
  const samples = await framesOf(rig, winnowSubject(rig));
  const base = {name: 'floor', samples: await framesOf(rig, floorSubject(rig))};
  report.add(rig.size, {name: SCROLLING, unit: 'ms', samples, base, by: 'p95', target: {atMost: 1.5}});
}
