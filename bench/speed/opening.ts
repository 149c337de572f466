import {setTimeout as sleep} from 'node:timers/promises';
import type {Page} from '@playwright/test';
import type {Report} from './report.ts';
import {floorSubject, LOADED, newPage, type Subject, USABLE, winnowSubject} from './rig/pages.ts';
import {paintedAt} from './rig/probe.ts';
import {MEGABYTE, settle} from './rig/processes.ts';
import type {Rig} from './rig/rig.ts';

type Load = {usable: number; loaded: number};
type Visit = {cold: Load; warm: Load; heap: number};

async function load(page: Page, open: () => Promise<unknown>): Promise<Load> {
  await settle();
  await open();
  const [usable, loaded] = [await paintedAt(page, USABLE), await paintedAt(page, LOADED)];
  const began = await page.evaluate(() => performance.timeOrigin);
  return {usable: usable - began, loaded: loaded - began};
}

async function heapMegabytes(page: Page): Promise<number> {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('HeapProfiler.collectGarbage');
  return (await devTools.send('Runtime.getHeapUsage')).usedSize / MEGABYTE;
}

/** A first visit in an empty profile, and a reload once Zero has stored the sheet in it. */
async function visit(rig: Rig, {url, member, usable, loaded}: Subject): Promise<Visit> {
  const page = await newPage(rig, member, [usable, loaded]);
  const cold = await load(page, () => page.goto(url, {waitUntil: 'commit'}));
  // Zero stores what it has been sent when the page has been idle for about a second.
  await sleep(2000);
  await settle();
  const heap = await heapMegabytes(page);
  const warm = await load(page, () => page.reload({waitUntil: 'commit'}));
  await page.context().close();
  return {cold, warm, heap};
}

const READINGS: Record<string, (visit: Visit) => number> = {
  'First usable screen, cold': ({cold}) => cold.usable,
  'First usable screen, warm': ({warm}) => warm.usable,
  'All rows loaded, cold': ({cold}) => cold.loaded,
  'All rows loaded, warm': ({warm}) => warm.loaded,
  Heap: ({heap}) => heap,
};

export async function measureOpening(rig: Rig, report: Report): Promise<void> {
  const [ours, floor]: [Visit[], Visit[]] = [[], []];
  for (let round = 0; round < (rig.size > 10_000 ? 3 : 5); round++) {
    ours.push(await visit(rig, winnowSubject(rig)));
    floor.push(await visit(rig, floorSubject(rig)));
  }
  for (const [name, read] of Object.entries(READINGS)) {
    const base = {name: 'floor', samples: floor.map(read)};
    const unit = name === 'Heap' ? 'MB' : 'ms';
    report.add(rig.size, {name, unit, samples: ours.map(read), base, target: {atMost: 1.5}, grows: true});
  }
}
