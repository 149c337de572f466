import {spawnSync} from 'node:child_process';
import {cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {dirname, join} from 'node:path';
import {expect, onTestFinished, test} from 'vitest';
import {packageRoot} from '../server/core/paths.js';

/** Lints a small project under the real rules, and names the files that break one. */
function offenders(importsByFile) {
  const root = mkdtempSync(join(tmpdir(), 'winnow-lint-'));
  onTestFinished(() => rmSync(root, {recursive: true}));
  for (const name of ['biome.json', 'lint/areas.grit', '.gitignore', 'package.json'])
    cpSync(join(packageRoot, name), join(root, name));
  for (const [file, source] of Object.entries(importsByFile)) {
    mkdirSync(dirname(join(root, file)), {recursive: true});
    writeFileSync(join(root, file), `import type {Thing as Other} from '${source}';\nexport type Thing = Other[];\n`);
  }
  const biome = join(packageRoot, 'node_modules/@biomejs/biome/bin/biome');
  const {stdout} = spawnSync(process.execPath, [biome, 'lint', '--reporter=github'], {cwd: root, encoding: 'utf8'});
  return [...new Set([...stdout.matchAll(/file=([^,]+)/g)].map(([, file]) => file.replace(`${root}/`, '')))].sort();
}

test('imports against the order of layers or areas fail, as do cycles of types', () => {
  const wrong = {
    'server/core/jobs/a.ts': '../../sheets/records/x.ts',
    'server/sheets/import/a.ts': '../../../zero-schema/review/triage/x.ts',
    'server/enrich/fires/a.ts': '../../features.ts',
    'server/automation/chat/a.ts': '../../ops/cli/x.ts',
    'web/review/queue/a.ts': '../../sources/x.ts',
    'web/sources/a.ts': '../../connectors/http/x.ts',
    'zero-schema/sources/a.ts': '../automation/chat/x.ts',
    'zero-schema/core/a.ts': '../../connectors/connector.ts',
    'server/review/queue/one.ts': './other.ts',
    'server/review/queue/other.ts': './one.ts',
  };
  const allowed = {
    'server/review/triage/b.ts': '../../enrich/fires/x.ts',
    'server/ops/cli/b.ts': '../../features.ts',
    'server/core/jobs/b.test.ts': '../../sheets/records/x.ts',
    'web/enrich/packs/b.ts': '../connectors/x.ts',
    'zero-schema/b.ts': './enrich/connectors/x.ts',
  };
  expect(offenders({...wrong, ...allowed})).toEqual(Object.keys(wrong).sort());
});
