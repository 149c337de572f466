import {mkdirSync, readFileSync, writeFileSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {Argument, Command} from 'commander';
import {watchInterruption} from '../../server/ops/launcher/interruption.ts';
import {messageOf, say} from '../../server/ops/launcher/say.js';
import {figure} from '../../zero-schema/core/words.ts';
import {measureEditsInBatch} from './batch.ts';
import {measureBulkFire, measureFill} from './bulk-fire.ts';
import {measureCrowd} from './crowd.ts';
import {measureEditing} from './editing.ts';
import {measureExport} from './export.ts';
import {measureFilters} from './finding.ts';
import {measureImport} from './import.ts';
import {measureNeighbours} from './neighbours.ts';
import {measureOpening} from './opening.ts';
import {Report} from './report.ts';
import {keepEvidence} from './rig/evidence.ts';
import {startOpenRefine} from './rig/open-refine.ts';
import {settle} from './rig/processes.ts';
import {type Rig, startRig} from './rig/rig.ts';
import {SIZES, SMALL} from './rig/sizes.ts';
import {timed} from './rig/timed.ts';
import {measureScrolling} from './scrolling.ts';
import {measureTriage} from './triage.ts';

type Rival = 'floor' | 'OpenRefine';
type Measure = {
  name: string;
  take(rig: Rig, report: Report): Promise<void>;
  against?: Rival;
  onlyAt?: number;
  /** After which it must be stuck. */
  minutes?: number;
};

/** In order: a target may refer to an earlier measure, and those that leave the servers larger follow the crowd. */
const MEASURES: Measure[] = [
  {name: 'opening', take: measureOpening, against: 'floor'},
  {name: 'editing', take: measureEditing, against: 'floor'},
  {name: 'finding', take: measureFilters, against: 'OpenRefine'},
  {name: 'export', take: measureExport, against: 'OpenRefine'},
  {name: 'triage', take: measureTriage},
  {name: 'crowd', take: measureCrowd},
  {name: 'scrolling', take: measureScrolling, against: 'floor'},
  {name: 'batch', take: measureEditsInBatch, onlyAt: SMALL},
  {name: 'import', take: measureImport, against: 'floor', minutes: 45},
  {name: 'bulk-fire', take: measureBulkFire, onlyAt: SMALL},
  {name: 'fill', take: measureFill, onlyAt: SMALL},
  {name: 'neighbours', take: measureNeighbours, onlyAt: SMALL},
];

const command = new Command('npm run bench --')
  .description('Times the production build against a bare Zero and AG Grid page, and against OpenRefine.')
  .addArgument(
    new Argument('[measures...]', 'the ones to run; by default, all').choices(MEASURES.map(({name}) => name)),
  )
  .option('--sizes <records>', 'the sheets’ sizes, with commas between', SIZES.join())
  .option('--brief', 'take few samples, for a quick look', false)
  .option('--amend', 'keep the last run’s lines, replacing those that are taken again', false)
  .option('--seeds <folder>', 'keep each size’s seeded database there, and start from it if it is there already')
  .option('--out <file>', 'where to write the tables', '.winnow-bench/performance.md')
  .parse();
const options = command.opts<{sizes: string; brief: boolean; amend: boolean; seeds?: string; out: string}>();
const sizes = options.sizes.split(',').map(Number);
if (!sizes.every(size => SIZES.includes(size))) command.error(`The sizes that have targets are ${SIZES.join(', ')}.`);

mkdirSync(dirname(options.out), {recursive: true});
const samplesFile = `${options.out}.json`;
function print(line: string): void {
  console.log(line);
  writeFileSync(options.out, report.tables);
  writeFileSync(samplesFile, JSON.stringify(report.lines));
}
const report = new Report(print, options.amend ? JSON.parse(readFileSync(samplesFile, 'utf8')) : []);
const interruption = watchInterruption(['SIGINT', 'SIGTERM', 'SIGHUP']);

/** Gives up waiting for `work` at an interruption, or once it must be stuck. */
function unlessStopped<Result>(work: Promise<Result>, minutes = 8): Promise<Result> {
  const {promise, resolve, reject} = Promise.withResolvers<Result>();
  const timer = setTimeout(reject, minutes * 60_000, new Error(`It had not ended after ${minutes} minutes.`));
  void interruption.happened.then(() => reject(interruption.signal.reason));
  work.then(resolve, reject);
  return promise.finally(() => clearTimeout(timer));
}

/** Nothing that goes wrong in one measure costs the run the others. */
async function runMeasure(rig: Rig, {name, take, minutes}: Measure): Promise<void> {
  report.forgetFailure(rig.size, name);
  const note = (error: unknown): unknown => rig.problems.push(messageOf(error));
  process.on('unhandledRejection', note);
  const leftovers = new AsyncDisposableStack();
  const measured = settle().then(() => take({...rig, leftovers}, report));
  const [ms] = await timed(() => unlessStopped(measured, minutes).catch(note));
  if (rig.problems.length > 0) {
    report.addFailure(rig.size, name, [...new Set(rig.problems)].join(' '));
    const folder = join(dirname(options.out), `${rig.size}-${name}`);
    await keepEvidence(rig, folder).catch(error => say(messageOf(error)));
    say(`The logs and pages of that failure are in ${folder}.`);
  }
  await unlessStopped(leftovers.disposeAsync()).catch(error => say(messageOf(error)));
  rig.problems.length = 0;
  process.off('unhandledRejection', note);
  say(`${name} took ${Math.round(ms / 1000)} s.`);
}

async function runSize(size: number): Promise<void> {
  const left = MEASURES.filter(
    ({name, onlyAt = size}) => onlyAt === size && (command.args.length === 0 || command.args.includes(name)),
  );
  if (left.length === 0) return;
  const needs = (rival: Rival): boolean => left.some(({against}) => against === rival);
  for (const step of ['setting up', 'starting OpenRefine']) report.forgetFailure(size, step);
  await using undo = new AsyncDisposableStack();
  const plan = {size, isBrief: options.brief, seedsDir: options.seeds, needsFloor: needs('floor')};
  const [ms, rig] = await timed(() => unlessStopped(startRig(undo, plan), 30));
  say(`Setting up ${figure(size)} records took ${Math.round(ms / 1000)} s.`);
  for (let next = left.shift(); next && !interruption.signal.aborted; next = left.shift()) {
    if (next.against === 'OpenRefine') {
      rig.openRefine ??= await unlessStopped(startOpenRefine(undo, rig)).catch(
        error => void report.addFailure(size, 'starting OpenRefine', messageOf(error)),
      );
    }
    await runMeasure(rig, next);
    if (!needs('OpenRefine')) await rig.openRefine?.stop();
  }
}

for (const size of SIZES.filter(each => sizes.includes(each))) {
  if (interruption.signal.aborted) break;
  await runSize(size).catch(error => report.addFailure(size, 'setting up', messageOf(error)));
}
console.log(report.misses.length > 0 ? `\nMissed: ${report.misses.join('; ')}.` : '\nNothing missed.');
console.log(`The tables are in ${options.out}.`);
process.exit(interruption.signal.aborted ? await interruption.happened : Math.min(1, report.misses.length));
