// Retakes the manual's pictures: those that are named, or all. `--from FOLDER` copies from a run that has been made.
import {execFileSync} from 'node:child_process';
import {copyFileSync, globSync} from 'node:fs';
import {join} from 'node:path';
import {parseArgs} from 'node:util';
import {packageRoot} from '../../server/core/paths.js';
import {findOnPath} from '../../server/ops/launcher/programs.js';
import {PICTURES} from './pictures.ts';

const {values, positionals} = parseArgs({options: {from: {type: 'string'}}, allowPositionals: true});
const pictures = (positionals.length > 0 ? positionals : Object.keys(PICTURES)).map(name => {
  const [spec, shot] = PICTURES[name] ?? [];
  if (!spec) throw new Error(`There is no picture "${name}". Choose from: ${Object.keys(PICTURES).join(', ')}.`);
  return {name, spec, shot};
});

if (!values.from) {
  const specs = new Set(pictures.map(({spec}) => `e2e/${spec}.spec.ts`));
  execFileSync(process.execPath, ['bin/task.js', 'test:e2e', ...specs], {cwd: packageRoot, stdio: 'inherit'});
}

const results = values.from ?? join(packageRoot, 'test-results');
const pngquant = findOnPath(['pngquant']);
if (!pngquant) console.error('With pngquant installed, the pictures would be a third of the size.');
for (const {name, spec, shot} of pictures) {
  const [taken] = globSync(`${spec}-*/${shot}.png`, {cwd: results});
  const target = join(packageRoot, 'docs', 'pictures', `${name}.png`);
  if (!taken) {
    console.error(`${name}: ${results} has no ${shot}.png from e2e/${spec}.spec.ts.`);
    process.exitCode = 1;
  } else if (pngquant)
    execFileSync(pngquant, ['--force', '--strip', '--nofs', '--output', target, join(results, taken)]);
  else copyFileSync(join(results, taken), target);
}
