import {mkdtempSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {type Browser, chromium} from '@playwright/test';
import playwrightConfig from '../../../playwright.config.ts';
import {say} from '../../../server/ops/launcher/say.js';
import {type Floor, startFloor} from '../floor/start.ts';
import {writeCsv} from './data.ts';
import {startDatabase} from './database.ts';
import type {OpenRefine} from './open-refine.ts';
import {type Effort, effortFor, floorSizeFor} from './sizes.ts';
import {timed} from './timed.ts';
import {type Member, startWinnow, type Winnow} from './winnow.ts';

/** Everything that is measured at one size, side by side on this machine. */
export type Rig = {
  size: number;
  effort: Effort;
  dataDir: string;
  /** The sheet's table, as a file. */
  csvFile: string;
  postgresPid: number;
  winnow: Winnow;
  /** Two people of Winnow's workspace. */
  me: Member;
  colleague: Member;
  floor: Floor | undefined;
  /** It runs only during the measures that ask it something. */
  openRefine: OpenRefine | undefined;
  browser: Browser;
  /** Errors of the current measure and its pages. Any fails the run. */
  problems: string[];
  /** What is stopped when the current measure ends, however it ends. */
  leftovers: AsyncDisposableStack;
};

type RigPlan = {size: number; isBrief: boolean; seedsDir: string | undefined; needsFloor: boolean};

/** Each process joins `undo` as it is started, so that a set-up which is cut short leaves none behind. */
export async function startRig(
  undo: AsyncDisposableStack,
  {size, isBrief, seedsDir, needsFloor}: RigPlan,
): Promise<Rig> {
  const dataDir = mkdtempSync(join(tmpdir(), 'winnow-bench-'));
  undo.defer(() => rmSync(dataDir, {recursive: true, force: true, maxRetries: 5}));
  const [ms, database] = await timed(() => startDatabase(undo, {dataDir, size, seedsDir}));
  say(`Seeding took ${Math.round(ms / 1000)} s.`);

  const csvFile = join(dataDir, 'Imported.csv');
  const [winnow, floor] = await Promise.all([
    startWinnow(undo, dataDir, database),
    needsFloor ? startFloor(undo, {dataDir, database, size: floorSizeFor(size)}) : undefined,
    writeCsv(csvFile, size),
  ]);
  // The run answers signals itself, and stops everything in order.
  const signals = {handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false};
  return {
    size,
    effort: effortFor(size, isBrief),
    dataDir,
    csvFile,
    postgresPid: database.pid,
    winnow,
    me: await winnow.join(),
    colleague: await winnow.join(),
    floor,
    openRefine: undefined,
    browser: undo.use(await chromium.launch({...playwrightConfig.use?.launchOptions, ...signals})),
    problems: [],
    leftovers: undo,
  };
}
