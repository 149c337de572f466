import {spawnSync} from 'node:child_process';
import {cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {dirname, join} from 'node:path';
import {expect, onTestFinished, test} from 'vitest';
import {packageRoot} from '../server/core/paths.js';

/** Lints a small project under the real rules, and names the files that break one. */
function offenders(textsByFile) {
  const root = mkdtempSync(join(tmpdir(), 'winnow-lint-'));
  onTestFinished(() => rmSync(root, {recursive: true}));
  for (const name of [
    'biome.json',
    'lint/areas.grit',
    'lint/one-way-out.grit',
    'lint/one-reader.grit',
    '.gitignore',
    'package.json',
  ])
    cpSync(join(packageRoot, name), join(root, name));
  for (const [file, text] of Object.entries(textsByFile)) {
    mkdirSync(dirname(join(root, file)), {recursive: true});
    writeFileSync(join(root, file), text);
  }
  const biome = join(packageRoot, 'node_modules/@biomejs/biome/bin/biome');
  const {stdout} = spawnSync(process.execPath, [biome, 'lint', '--reporter=github'], {cwd: root, encoding: 'utf8'});
  return [...new Set([...stdout.matchAll(/file=([^,]+)/g)].map(([, file]) => file.replace(`${root}/`, '')))].sort();
}

const importing = sourcesByFile =>
  Object.fromEntries(
    Object.entries(sourcesByFile).map(([file, source]) => [
      file,
      `import type {Thing as Other} from '${source}';\nexport type Thing = Other[];\n`,
    ]),
  );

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
  expect(offenders(importing({...wrong, ...allowed}))).toEqual(Object.keys(wrong).sort());
});

test('only one module may send a request', () => {
  const ways = [
    'export const ask = services => services.http.send({});',
    'export const ask = ({http}) => http.send({});',
    "export const ask = () => fetch('https://a.example');",
    "import {request} from 'undici';\nexport const ask = request;",
    "import {get} from 'node:https';\nexport const ask = get;",
    "import {createHttpClient} from '../../../connectors/http/client.ts';\nexport const ask = createHttpClient;",
    "import {runConversation} from '../../../connectors/http/converse.ts';\nexport const ask = runConversation;",
  ];
  const wrong = {
    ...Object.fromEntries(ways.map((text, at) => [`server/review/queue/way-${at}.ts`, text])),
    'connectors/providers/acme/acme.ts': ways[2],
  };
  const allowed = {
    'server/enrich/requests/send.ts': ways[0],
    'server/review/queue/a.test.ts': ways[2],
    'server/review/queue/b.ts': "import {send} from '../../enrich/requests/send.ts';\nexport const ask = send;",
  };
  expect(offenders({...wrong, ...allowed})).toEqual(Object.keys(wrong).sort());
});

test('only one module may read a page', () => {
  const ways = [
    'cheerio',
    '../../../connectors/pages/verdicts/judge-page.ts',
    '../../../connectors/pages/load-page.ts',
  ].map(source => `import {read} from '${source}';\nexport const use = read;`);
  const wrong = Object.fromEntries(ways.map((text, at) => [`server/review/queue/way-${at}.ts`, text]));
  expect(offenders({...wrong, 'server/enrich/pages/thread.ts': ways[1]})).toEqual(Object.keys(wrong));
});
