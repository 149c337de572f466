import {execFile, spawn} from 'node:child_process';
import {once} from 'node:events';
import {mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {pathToFileURL} from 'node:url';
import {promisify} from 'node:util';
import {parse} from 'csv-parse/sync';
import {packageRoot} from '../../server/core/paths.js';
import {freePort} from '../../server/ops/launcher/ports.ts';
import {isolatedEnv, LOOPBACK_ONLY} from '../../server/ops/launcher/testing/launch.ts';
import {test as base, expect, PASSWORD} from '../support/fixtures.ts';
import {row} from '../support/sheet.ts';

const run = promisify(execFile);

// `npm run` points these at the checkout, and the install must not know of it.
const ownEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(config_local_prefix|package_|lifecycle_|command)/.test(name)),
);
const npm = (cwd: string, ...args: string[]) => run('npm', args, {cwd, env: ownEnv, maxBuffer: 2 ** 26});

const SOURCES = {
  async 'npm pack'(folder: string) {
    await npm(packageRoot, 'pack', '--pack-destination', folder);
    return join(folder, readdirSync(folder).find(name => name.endsWith('.tgz')) ?? '');
  },
  // This installs the last commit, without any changes made since.
  async 'a git URL'() {
    const {stdout: commit} = await run('git', ['rev-parse', 'HEAD'], {cwd: packageRoot});
    return `git+${pathToFileURL(packageRoot)}#${commit.trim()}`;
  },
};

const test = base.extend<{folder: string}>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the fixtures that are needed from this pattern
  async folder({}, use) {
    const folder = mkdtempSync(join(tmpdir(), 'winnow-install-'));
    await use(folder);
    rmSync(folder, {recursive: true, force: true});
  },
});

/** The installed command, on one data folder. */
async function installedWinnow(folder: string, dataDir: string) {
  const program = join(folder, 'node_modules', '.bin', 'winnow');
  const port = String(await freePort());
  const options = {
    cwd: folder,
    env: {...isolatedEnv(), ...LOOPBACK_ONLY, WINNOW_DATA_DIR: join(folder, dataDir), PORT: port},
  };
  return {
    url: `http://localhost:${port}`,
    run: (...args: string[]) => run(program, args, options),
    secrets: () => JSON.parse(readFileSync(join(folder, dataDir, 'secrets.json'), 'utf8')),
    async whileStarted(act: (output: string) => Promise<void>) {
      const child = spawn(program, ['start'], options);
      const closed = once(child, 'close');
      let output = '';
      for (const stream of [child.stdout, child.stderr]) stream.on('data', text => (output += text));
      try {
        await expect.poll(() => output, {timeout: 180_000}).toContain('Ctrl-C stops it');
        await act(output);
      } finally {
        child.kill('SIGINT');
        await closed;
      }
    },
  };
}

for (const [source, locate] of Object.entries(SOURCES)) {
  test(`installed from ${source}, Winnow enriches a list, backs up and restores`, async ({folder, newPage}) => {
    writeFileSync(join(folder, 'package.json'), '{"private": true}');
    await npm(folder, 'install', '--no-audit', '--no-fund', '--prefer-offline', await locate(folder));
    writeFileSync(
      join(folder, 'Funders.csv'),
      'Name,Website\nAverlock Foundation,averlock.example\nStiftung Erlenhain,stiftung-erlenhain.example\n',
    );
    const account = {email: 'owner@team.test', password: PASSWORD};

    const first = await installedWinnow(folder, 'first');
    expect(JSON.parse((await first.run('inspect', 'table', 'Funders.csv')).stdout).rows).toHaveLength(2);
    await first.whileStarted(async output => {
      const {request} = await newPage();
      const data = {...account, name: 'Owner', token: /setup#(\w+)/.exec(output)?.[1]};
      await expect(await request.post(`${first.url}/api/join`, {data, headers: {origin: first.url}})).toBeOK();
      await first.run('enrich', 'Funders.csv', '--out', 'filled.csv', '--accept-above', '50');
      expect(parse(readFileSync(join(folder, 'filled.csv')), {bom: true, columns: true})).toMatchObject([
        {'News page': expect.stringContaining('averlock.example/news')},
        {'News page': expect.stringContaining('stiftung-erlenhain.example/aktuelles')},
      ]);
      expect((await first.run('doctor')).stdout).toMatch(/ok +sync\nok +worker/);
      await first.run('backup', 'all.gz', '--with-key');
    });

    const second = await installedWinnow(folder, 'second');
    expect((await second.run('doctor')).stdout).toMatch(/not running[\s\S]*ok +Postgres/);
    await second.run('restore', 'all.gz');
    expect(second.secrets().encryptionKey).toBe(first.secrets().encryptionKey);
    await second.whileStarted(async () => {
      const page = await newPage();
      const headers = {origin: second.url};
      await expect(await page.request.post(`${second.url}/api/sign-in`, {data: account, headers})).toBeOK();
      await page.goto(second.url);
      await page.getByRole('link', {name: 'Funders'}).click();
      await expect(row(page, 'Averlock')).toContainText('averlock.example/news');
    });
  });
}
