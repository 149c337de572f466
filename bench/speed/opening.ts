import {setTimeout as sleep} from 'node:timers/promises';
import type {Page} from '@playwright/test';
import {figure} from '../../zero-schema/core/words.ts';
import type {Base, Report} from './report.ts';
import {allPaintedAt, floorOf, floorSubject, newPage, type Subject, winnowSubject} from './rig/pages.ts';
import {MEGABYTE, settle} from './rig/processes.ts';
import type {Rig} from './rig/rig.ts';
import {SHEET_ID} from './rig/seed.ts';
import {LARGE, SMALL} from './rig/sizes.ts';

const LINES = {cold: 'First screen, fully usable, cold', warm: 'First screen, fully usable, warm', heap: 'Heap'};

type Visit = Record<keyof typeof LINES, number>;

async function timeToUsable(page: Page, {usable}: Subject, open: () => Promise<unknown>): Promise<number> {
  await settle();
  await open();
  return (await allPaintedAt(page, usable.length)) - (await page.evaluate(() => performance.timeOrigin));
}

async function openCold(rig: Rig, subject: Subject): Promise<[page: Page, ms: number]> {
  const page = await newPage(rig, subject.member, [...subject.usable, ...subject.loaded]);
  return [page, await timeToUsable(page, subject, () => page.goto(subject.url, {waitUntil: 'commit'}))];
}

async function heapMegabytes(page: Page): Promise<number> {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('HeapProfiler.collectGarbage');
  return (await devTools.send('Runtime.getHeapUsage')).usedSize / MEGABYTE;
}

/** A first visit in an empty profile, and a reload once Zero has stored its rows there. */
async function visit(rig: Rig, subject: Subject): Promise<Visit> {
  const [page, cold] = await openCold(rig, subject);
  await allPaintedAt(page, subject.usable.length + subject.loaded.length);
  // Zero stores what it has been sent when the page has been idle for about a second.
  await sleep(2000);
  await settle();
  const heap = await heapMegabytes(page);
  const warm = await timeToUsable(page, subject, () => page.reload({waitUntil: 'commit'}));
  await page.context().close();
  return {cold, warm, heap};
}

/** The floor's cold first screen: the one already timed at 10,000, or else timed now. */
export async function floorFirstScreen(rig: Rig, report: Report): Promise<Base> {
  const floor = floorOf(rig);
  const samples = floor.size === SMALL ? [...report.baseOf(SMALL, LINES.cold)] : [];
  while (samples.length < rig.effort.slowRounds) {
    const [page, ms] = await openCold(rig, {...floorSubject(rig), url: floor.pageUrl(SHEET_ID, 'first screen')});
    samples.push(ms);
    await page.context().close();
  }
  return {name: `floor’s first screen at ${figure(floor.size)}`, samples};
}

export async function measureOpening(rig: Rig, report: Report): Promise<void> {
  const [ours, floor]: [Visit[], Visit[]] = [[], []];
  while (ours.length < rig.effort.slowRounds) {
    ours.push(await visit(rig, winnowSubject(rig)));
    if (rig.size === SMALL) floor.push(await visit(rig, floorSubject(rig)));
  }
  for (const reading of ['cold', 'warm', 'heap'] as const) {
    const name = LINES[reading];
    report.add(rig.size, {
      name,
      unit: reading === 'heap' ? 'MB' : 'ms',
      samples: ours.map(each => each[reading]),
      base: rig.size === SMALL ? {name: 'floor', samples: floor.map(each => each[reading])} : report.ours(SMALL, name),
      target: {atMost: rig.size === LARGE ? 1.5 : 1.2},
    });
  }
}
