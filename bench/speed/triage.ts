import {setTimeout as sleep} from 'node:timers/promises';
import type {Page} from '@playwright/test';
import {figure} from '../../zero-schema/core/words.ts';
import {floorPaint} from './editing.ts';
import type {Report} from './report.ts';
import {openSheet, winnowSubject} from './rig/pages.ts';
import {timeToPaint} from './rig/probe.ts';
import {settle} from './rig/processes.ts';
import type {Rig} from './rig/rig.ts';
import {PENDING_ITEMS} from './rig/seed.ts';
import {SMALL} from './rig/sizes.ts';

const WARM_UP = 5;
const TRIAGE_KEY = `Triage key to the next item painted, ${figure(PENDING_ITEMS)} pending`;
/** Two decisions a second: several times a quick reader's pace. */
const KEY_EVERY_MS = 500;

/** Nothing if the next item had not arrived, so that the key would have waited for the network. */
async function decide(page: Page, key: string): Promise<number | undefined> {
  await sleep(KEY_EVERY_MS + Math.random() * 17);
  const next = await page.evaluate(
    () => document.querySelector('.review-line[aria-current="true"] + .review-line strong')?.textContent,
  );
  if (!next || next === 'Loading…') return undefined;
  return timeToPaint(page, {selector: '.reader h2', text: next}, () => page.keyboard.press(key));
}

export async function measureTriage(rig: Rig, report: Report): Promise<void> {
  const page = await openSheet(rig, winnowSubject(rig));
  await page.keyboard.press('q');
  await page.getByLabel('Reader').waitFor();
  await settle();
  const times: (number | undefined)[] = [];
  while (times.length < WARM_UP + rig.effort.keys) times.push(await decide(page, times.length % 4 === 0 ? 'a' : 'x'));
  await page.context().close();

  const samples = times.slice(WARM_UP).flatMap(time => time ?? []);
  report.add(rig.size, {
    name: TRIAGE_KEY,
    unit: 'ms',
    samples,
    ...(rig.size === SMALL
      ? {base: {name: 'floor’s own edit', samples: floorPaint(report)}, target: {atMost: 2}}
      : {base: report.ours(SMALL, TRIAGE_KEY), target: {atMost: 1.2}}),
  });
  const base = {name: 'pressed', samples: [rig.effort.keys]};
  const name = 'Triage keys that did not wait for the network';
  report.add(rig.size, {name, unit: 'keys', samples: [samples.length], base, target: {atLeast: 1}});
}
