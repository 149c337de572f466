import {Argument, Command} from 'commander';
import {messageOf} from '../../server/ops/launcher/say.js';
import {measureDuringBatch} from './batch.ts';
import {measureBulkFire, measureFill} from './bulk-fire.ts';
import {measureCrowd} from './crowd.ts';
import {measureEditing} from './editing.ts';
import {measureExport} from './export.ts';
import {measureFilters} from './finding.ts';
import {measureImport} from './import.ts';
import {measureNeighbours} from './neighbours.ts';
import {measureOpening} from './opening.ts';
import {Report} from './report.ts';
import {settle} from './rig/processes.ts';
import {type Rig, withRig} from './rig/rig.ts';
import {measureScrolling} from './scrolling.ts';
import {measureTriage} from './triage.ts';

/** In the order in which they run: those that change the sheet or leave work behind come last. */
const MEASURES: Record<string, (rig: Rig, report: Report) => Promise<void>> = {
  opening: measureOpening,
  finding: measureFilters,
  export: measureExport,
  scrolling: measureScrolling,
  editing: measureEditing,
  triage: measureTriage,
  import: measureImport,
  'bulk-fire': measureBulkFire,
  fill: measureFill,
  neighbours: measureNeighbours,
  batch: measureDuringBatch,
  crowd: measureCrowd,
};

const command = new Command('npm run bench --')
  .description('Times the production build against a bare Zero and AG Grid page, and against OpenRefine.')
  .addArgument(new Argument('[measures...]', 'the ones to run; by default, all').choices(Object.keys(MEASURES)))
  .option('--sizes <records>', 'the sheets’ sizes, with commas between', '10000,100000')
  .parse();
const sizes = command.opts<{sizes: string}>().sizes.split(',').map(Number);
if (!sizes.every(size => Number.isInteger(size) && size >= 1000)) command.error('A size is a whole number from 1000.');

const report = new Report(console.log);
for (const size of sizes) {
  await withRig(size, async rig => {
    for (const [name, measure] of Object.entries(MEASURES)) {
      if (command.args.length > 0 && !command.args.includes(name)) continue;
      await settle();
      // One measure that fails does not cost the run the others.
      await measure(rig, report).catch(error => rig.problems.push(messageOf(error)));
      for (const context of rig.browser.contexts()) await context.close();
      for (const problem of rig.problems.splice(0)) report.addFailure(size, name, problem);
    }
  });
}
report.addGrowth();
console.log(report.misses.length > 0 ? `\nMissed: ${report.misses.join('; ')}.` : '\nNothing missed.');
process.exit(report.misses.length > 0 ? 1 : 0);
