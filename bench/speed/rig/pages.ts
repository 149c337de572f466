import type {Page} from '@playwright/test';
import playwrightConfig from '../../../playwright.config.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {PULSE_BUNDLE} from '../../../zero-schema/review/entity-pulse/packs.ts';
import type {Floor} from '../floor/start.ts';
import {installProbe, paintedAt, type Sight} from './probe.ts';
import {settle} from './processes.ts';
import type {Rig} from './rig.ts';
import {NAME_COLUMN, recordId, SHEET_ID} from './seed.ts';
import type {Member} from './winnow.ts';

/** A sheet's page, of Winnow or of the floor: what shows that it is usable, and that it has nothing more to load. */
export type Subject = {url: string; member?: Member; usable: Sight[]; loaded: Sight[]};

/** A row well down the first screen, which is drawn after those above it. */
const FIRST_SCREEN: Sight = {selector: `[row-business-key="${recordId(20)}"] [col-id="${NAME_COLUMN}"]`, text: ' '};

export const winnowSubject = ({winnow, size, me}: Rig, member = me, bundleKey = PULSE_BUNDLE): Subject => ({
  url: `${winnow.url}/sheets/${SHEET_ID}?pack=${bundleKey}`,
  member,
  // The title has the count only once a search or a filter would be complete.
  usable: [FIRST_SCREEN, {selector: 'header', text: counted(size, 'record')}],
  loaded: [],
});

export function floorOf({floor}: Rig): Floor {
  if (!floor) throw new Error('The floor is not running.');
  return floor;
}

export const floorSubject = (rig: Rig): Subject => ({
  url: floorOf(rig).pageUrl(SHEET_ID),
  usable: [FIRST_SCREEN],
  loaded: [{selector: `body[data-loaded="${floorOf(rig).size}"]`}],
});

/** A blank page in a browser profile of its own, which watches for `sights` from the start of every load. */
export async function newPage(rig: Rig, member: Member | undefined, sights: Sight[] = []): Promise<Page> {
  const context = await rig.browser.newContext({viewport: playwrightConfig.use?.viewport});
  rig.leftovers.defer(() => context.close());
  context.setDefaultTimeout(60_000);
  context.on('weberror', error => rig.problems.push(error.error().message));
  for (const pair of member?.cookie.split('; ') ?? []) {
    const [name = '', value = ''] = pair.split('=');
    await context.addCookies([{name, value, url: rig.winnow.url}]);
  }
  await context.addInitScript(installProbe, sights);
  return context.newPage();
}

/** When the last of the first `count` sights of a page was painted. */
export async function allPaintedAt(page: Page, count: number): Promise<number> {
  return Math.max(...(await Promise.all(Array.from({length: count}, (_, sighting) => paintedAt(page, sighting)))));
}

/** The sheet, loaded and at rest. It is closed when the measure ends, or sooner by `page.context().close()`. */
export async function openSheet(rig: Rig, {url, member, usable, loaded}: Subject): Promise<Page> {
  const sights = [...usable, ...loaded];
  const page = await newPage(rig, member, sights);
  await page.goto(url, {waitUntil: 'commit'});
  await allPaintedAt(page, sights.length);
  await settle();
  return page;
}

/** Opens two pages on a sheet for as long as `use` takes. */
export async function withPair<Result>(
  rig: Rig,
  subjects: readonly [Subject, Subject],
  use: (mine: Page, theirs: Page) => Promise<Result>,
): Promise<Result> {
  const pages = [await openSheet(rig, subjects[0]), await openSheet(rig, subjects[1])] as const;
  try {
    return await use(...pages);
  } finally {
    for (const page of pages) await page.context().close();
  }
}

export const winnowPair = (rig: Rig, bundleKey?: string): [Subject, Subject] => [
  winnowSubject(rig, rig.me, bundleKey),
  winnowSubject(rig, rig.colleague, bundleKey),
];
