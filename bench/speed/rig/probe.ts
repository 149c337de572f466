import type {Page} from '@playwright/test';

/** An element that the selector finds, with this text in it if one is given. */
export type Sight = {selector: string; text?: string};

type Probe = {
  /** When the last key, click or change reached the browser. */
  inputAt: number;
  sightings: {sight: Sight; painted: Promise<number>}[];
  watch(sight: Sight): number;
};

declare global {
  var probe: Probe;
}

/** Runs in every page before its own scripts. All times are the wall clock's, so that two pages can be compared. */
export function installProbe(sights: Sight[]): void {
  const onWall = (time: number): number => performance.timeOrigin + time;
  globalThis.probe = {
    inputAt: 0,
    sightings: [],
    watch({selector, text = ''}) {
      const painted = new Promise<number>(resolve => {
        function look(): void {
          if (![...document.querySelectorAll(selector)].some(each => each.textContent.includes(text))) return;
          observer.disconnect();
          // A message posted from a frame's callback arrives once that frame has been painted.
          const {port1, port2} = new MessageChannel();
          port1.onmessage = () => resolve(onWall(performance.now()));
          requestAnimationFrame(() => port2.postMessage(null));
        }
        const observer = new MutationObserver(look);
        observer.observe(document, {subtree: true, childList: true, characterData: true, attributes: true});
        look();
      });
      return probe.sightings.push({sight: {selector, text}, painted}) - 1;
    },
  };
  for (const type of ['keydown', 'click', 'change']) {
    addEventListener(type, event => (probe.inputAt = onWall(event.timeStamp)), {capture: true});
  }
  for (const sight of sights) probe.watch(sight);
}

const LONGEST_WAIT_MS = 90_000;

export function paintedAt(page: Page, sighting: number, longestMs = LONGEST_WAIT_MS): Promise<number> {
  return page.evaluate(
    ([index, ms]) =>
      Promise.race([
        probe.sightings[index]?.painted ?? Number.NaN,
        new Promise<never>((_, reject) =>
          setTimeout(() => reject(new Error(`${JSON.stringify(probe.sightings[index]?.sight)} never came.`)), ms),
        ),
      ]),
    [sighting, longestMs] as const,
  );
}

/** Starts watching, and gives a way to wait for the moment at which the sight is first painted. */
export async function watch(page: Page, sight: Sight, longestMs?: number): Promise<() => Promise<number>> {
  const sighting = await page.evaluate(each => probe.watch(each), sight);
  return () => paintedAt(page, sighting, longestMs);
}

export const inputAt = (page: Page): Promise<number> => page.evaluate(() => probe.inputAt);

/** Milliseconds from the last key or click that `act` makes until the sight is painted. */
export async function timeToPaint(page: Page, sight: Sight, act: () => Promise<unknown>): Promise<number> {
  const seen = await watch(page, sight);
  await act();
  const elapsed = (await seen()) - (await inputAt(page));
  if (elapsed < 0) throw new Error(`${JSON.stringify(sight)} was there before the input.`);
  return elapsed;
}
