import {execFile} from 'node:child_process';
import {existsSync, readFileSync, symlinkSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {expect, onTestFinished, test} from 'vitest';
import {packageRoot} from '../../core/paths.js';
import {readTable} from '../../sheets/tables/read-table.ts';
import {createDatabase} from '../../testing/app.ts';
import {startMockSite} from '../../testing/mock-site.ts';
import {isolatedEnv, LOOPBACK_ONLY} from '../launcher/testing/launch.ts';
import {tempFolder} from '../launcher/testing/temp-folder.ts';

async function enrich(cwd: string, ...args: string[]) {
  const settings = {
    WINNOW_DATA_DIR: join(cwd, 'data'),
    DATABASE_URL: await createDatabase(),
    WINNOW_ALLOW_HOSTS: '127.0.0.1',
  };
  const env = {...isolatedEnv(), ...LOOPBACK_ONLY, ...settings, WIKIDATA_BASE_URL: 'https://facts.example'};
  return new Promise(resolve =>
    execFile(process.execPath, [join(packageRoot, 'bin/winnow.js'), 'enrich', ...args], {cwd, env}, (error, _, said) =>
      resolve({code: error?.code ?? 0, said}),
    ),
  );
}

test('it reads as it is told, writes XLSX with every value as it was, and never writes over its input', async () => {
  const folder = tempFolder();
  const list = Buffer.from('Name|Website|Phone\nAverlock Fondé|averlock.example|+49 30 1\n', 'latin1');
  writeFileSync(join(folder, 'in.csv'), list);
  symlinkSync('in.csv', join(folder, 'link.csv'));
  const read = ['in.csv', '--separator', '|', '--encoding', 'latin1'];

  expect(await enrich(folder, ...read, '--out', 'link.csv')).toEqual({
    code: 1,
    said: expect.stringContaining('being read'),
  });
  expect(readFileSync(join(folder, 'in.csv'))).toEqual(list);
  expect(await enrich(folder, ...read, '--out', 'none.csv', '--separator', 'none', '--header-row', '9')).toMatchObject({
    code: 1,
  });
  expect(existsSync(join(folder, 'none.csv'))).toBe(false);

  expect(await enrich(folder, ...read, '--out', 'out.XLSX')).toMatchObject({code: 0});
  expect(await readTable(readFileSync(join(folder, 'out.XLSX')))).toMatchObject({
    format: 'xlsx',
    rows: [['Averlock Fondé', 'averlock.example', '+49 30 1', '']],
  });
}, 180_000);

test('a batch that pauses still writes its file, says what it marked, and exits with 3', async () => {
  const folder = tempFolder();
  const sites = await Promise.all(
    Array.from({length: 9}, () => startMockSite((_, reply) => reply.writeHead(403).end())),
  );
  onTestFinished(() => sites.forEach(site => void site.close()));
  writeFileSync(join(folder, 'in.csv'), `Name,Website\n${sites.map(({url}, n) => `@org${n},${url}\n`).join('')}`);
  expect(await enrich(folder, 'in.csv', '--out', 'out.csv')).toEqual({
    code: 3,
    said: expect.stringContaining('Marked 9 cells'),
  });
  expect(readFileSync(join(folder, 'out.csv'), 'utf8')).toContain("'@org8");
}, 180_000);

test('it matches a list of names against a register, and says what a register lacks', async () => {
  const folder = tempFolder();
  writeFileSync(join(folder, 'in.csv'), 'Name,Town\nWren Society Ltd,York\nZennor Guild,Hull\n');
  writeFileSync(join(folder, 'trusts.csv'), 'ID,Name,City\n007,THE WREN SOCIETY,York\n008,Wren Society,Bath\n');
  const match = ['in.csv', '--pack', 'register-match', '--accept-above', '80', '--out', 'out.csv'];

  writeFileSync(join(folder, 'names.csv'), 'Name\nWren Society\n');
  expect(await enrich(folder, ...match, '--register', 'names.csv')).toEqual({
    code: 1,
    said: expect.stringContaining('needs one ID column'),
  });
  expect(await enrich(folder, ...match, '--register', 'trusts.csv')).toMatchObject({code: 0});
  expect(await readTable(readFileSync(join(folder, 'out.csv')))).toMatchObject({
    columns: ['Name', 'Town', 'Register ID'],
    rows: [
      ['Wren Society Ltd', 'York', '007'],
      ['Zennor Guild', 'Hull', ''],
    ],
  });
}, 180_000);
