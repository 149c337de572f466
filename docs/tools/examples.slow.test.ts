import {execFile} from 'node:child_process';
import {readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {promisify} from 'node:util';
import {expect, test} from 'vitest';
import {packageRoot} from '../../server/core/paths.js';
import {isolatedEnv, LOOPBACK_ONLY} from '../../server/ops/launcher/testing/launch.ts';
import {tempFolder} from '../../server/ops/launcher/testing/temp-folder.ts';
import {createDatabase} from '../../server/testing/app.ts';
import {PAGES, winnowLines} from './pages.ts';

const PAGE = '<title>Example Trust</title><a href="/news">News</a><footer>Write to info@example.org</footer>';
const FILES = {
  'list.csv': 'Name,Website\nAverlock Foundation,averlock.example\n',
  'eo1.csv': 'ID,Name\n001,Averlock Foundation\n',
  'eo2.csv': 'ID,Name\n002,Wren Society\n',
  'home.html': PAGE,
  'contact.html': PAGE,
};

test.each(PAGES.filter(page => winnowLines(page).length > 0))(
  'the commands in %s run as they are written',
  async page => {
    const cwd = tempFolder();
    for (const [name, text] of Object.entries(FILES)) writeFileSync(join(cwd, name), text);
    const database = await createDatabase();
    for (const line of winnowLines(page)) {
      const env = {
        ...isolatedEnv(),
        ...LOOPBACK_ONLY,
        WIKIDATA_BASE_URL: 'https://facts.example',
        HOME: cwd,
        WINNOW_DATA_DIR: join(cwd, 'data'),
        // A line with a data folder of its own means a database of its own.
        DATABASE_URL: line.startsWith('WINNOW_DATA_DIR=') ? await createDatabase() : database,
        NODE: process.execPath,
        PROGRAM: join(packageRoot, 'bin/winnow.js'),
      };
      const script = `winnow() { "$NODE" "$PROGRAM" "$@"; }; ${line}`;
      const {stdout, stderr} = await promisify(execFile)('bash', ['-c', script], {cwd, env});
      expect(stdout + stderr, line).not.toBe('');
      const [, out] = /--out (\S+)/.exec(line) ?? [];
      if (out)
        expect(readFileSync(join(cwd, out), 'utf8'), line).toMatch(/Averlock Foundation.*(@averlock\.example|001)/s);
    }
  },
  300_000,
);
