import {execFileSync, spawn} from 'node:child_process';
import * as fs from 'node:fs';
import {dirname, join} from 'node:path';
import {afterEach, beforeEach, expect, onTestFinished, test, vi} from 'vitest';
import {lockFile} from './data-folder.ts';
import {lockHolder, tryLock} from './lock.js';
import {openDataFolder} from './open-data-folder.ts';
import {recordChildren} from './orphans.ts';
import {identify, isAlive} from './process-identity.js';
import {say} from './say.js';
import {tempFolder} from './testing/temp-folder.ts';

vi.mock('node:fs', async original => {
  const real = await original<typeof fs>();
  return {...real, renameSync: vi.fn(real.renameSync), copyFileSync: vi.fn(real.copyFileSync)};
});
vi.mock('./say.js', async original => ({...(await original<object>()), say: vi.fn()}));
const real = await vi.importActual<typeof fs>('node:fs');

let home = '';
let checkout = '';
let inner = '';
const git = (...args: string[]) =>
  execFileSync('git', args, {env: {PATH: process.env.PATH, HOME: home}, stdio: 'pipe'});
const secretsIn = (folder: string) => fs.readFileSync(join(folder, 'secrets.json'), 'utf8');

function fill(folder: string, secrets = 'the key') {
  fs.mkdirSync(join(folder, 'postgres/data'), {recursive: true, mode: 0o700});
  fs.writeFileSync(join(folder, 'postgres/data/PG_VERSION'), '17');
  fs.writeFileSync(join(folder, 'secrets.json'), secrets, {mode: 0o600});
}

function expectMoved(folder: string) {
  expect(dirname(folder)).toBe(join(home, '.local/share/winnow-checkouts'));
  expect(secretsIn(folder)).toBe('the key');
  expect(fs.readFileSync(join(folder, 'postgres/data/PG_VERSION'), 'utf8')).toBe('17');
  expect(fs.statSync(join(folder, 'postgres/data')).mode & 0o777).toBe(0o700);
  expect(fs.statSync(join(folder, 'secrets.json')).mode & 0o777).toBe(0o600);
  expect(lockHolder(lockFile(folder))).toBeUndefined();
  expect(fs.readdirSync(checkout)).toEqual(['.git']);
  expect(fs.readdirSync(dirname(folder))).toHaveLength(2);
}

function playTwoFileSystems() {
  vi.mocked(fs.renameSync).mockImplementation((from, to) => {
    if (dirname(String(from)) !== dirname(String(to))) throw Object.assign(new Error('EXDEV'), {code: 'EXDEV'});
    real.renameSync(from, to);
  });
}

beforeEach(() => {
  home = fs.realpathSync(tempFolder());
  checkout = join(home, 'my winnow');
  inner = join(checkout, '.winnow');
  vi.stubEnv('HOME', home).stubEnv('XDG_DATA_HOME', '').stubEnv('WINNOW_DATA_DIR', '');
  git('init', checkout);
});

afterEach(() => {
  vi.unstubAllEnvs();
  vi.resetAllMocks();
});

test('each checkout has a private folder, apart from an installed package’s', async () => {
  const other = join(home, 'elsewhere', 'my winnow');
  git('init', other);
  const folders = await Promise.all([checkout, checkout, other, null].map(each => openDataFolder(each)));
  expect(folders[0]).toBe(folders[1]);
  expect(new Set(folders).size).toBe(3);
  expect(folders[3]).toBe(join(home, '.local/share/winnow'));
  expect(fs.readdirSync(folders[3])).toEqual([]);
  expect(fs.statSync(folders[0]).mode & 0o777).toBe(0o700);
});

test('the folder outlives git clean, a rename and a new clone in the same place', async () => {
  const folder = await openDataFolder(checkout);
  fs.rmSync(checkout, {recursive: true});
  git('init', checkout);
  expect(await openDataFolder(checkout)).toBe(folder);

  const renamed = join(home, 'renamed');
  fs.renameSync(checkout, renamed);
  git('-C', renamed, 'clean', '-xffd');
  expect(await openDataFolder(renamed)).toBe(folder);
  git('init', checkout);
  expect(await openDataFolder(checkout), 'the place that it left').not.toBe(folder);
  expect(await openDataFolder(renamed)).toBe(folder);
});

test('a copy and a worktree get folders of their own, and a download without git keeps its own', async () => {
  const folder = await openDataFolder(checkout);
  const [copy, worktree, download] = ['copy', 'worktree', 'download'].map(name => join(home, name));
  fs.cpSync(checkout, copy, {recursive: true});
  git(
    '-C',
    checkout,
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@team.test',
    'commit',
    '--allow-empty',
    '-m',
    'One',
  );
  git('-C', checkout, 'worktree', 'add', worktree);
  fs.mkdirSync(download);
  const others = [await openDataFolder(copy), await openDataFolder(worktree), await openDataFolder(download)];
  expect(new Set([folder, ...others]).size).toBe(4);
  expect(await openDataFolder(checkout)).toBe(folder);
  for (const [place, each] of [copy, worktree, download].entries()) {
    fs.renameSync(each, `${each} moved`);
    expect(await openDataFolder(`${each} moved`)).toBe(others[place]);
  }
});

test('an explicit WINNOW_DATA_DIR is left alone', async () => {
  fill(inner);
  for (const folder of [inner, join(home, 'chosen')]) {
    vi.stubEnv('WINNOW_DATA_DIR', folder);
    expect(await openDataFolder(checkout)).toBe(folder);
  }
  expect(secretsIn(inner)).toBe('the key');
  expect(fs.existsSync(join(home, '.local'))).toBe(false);
});

test.each([
  ['one file system', () => {}],
  ['two', playTwoFileSystems],
])('.winnow is moved out of the checkout, on %s', async (_, arrange) => {
  fill(inner);
  arrange();
  expectMoved(await openDataFolder(checkout));
});

test.each<[string, (own: string) => void]>([
  ['while copying', own => [fill(inner), fill(`${own}.partial`, 'the k')]],
  ['after copying, and the original has changed since', own => [fill(inner), fill(`${own}.whole`, 'older')]],
  ['after the original was set aside', own => [fill(`${inner}.moved`), fill(`${own}.whole`)]],
  ['after copying, and git clean took the original', own => fill(`${own}.whole`)],
  ['while the original was being deleted', own => [fill(`${inner}.moved`, ''), fill(own)]],
])('a move that was cut off %s is finished', async (_, leave) => {
  const own = await openDataFolder(checkout);
  fs.rmdirSync(own);
  leave(own);
  playTwoFileSystems();
  expectMoved(await openDataFolder(checkout));
});

test('a full disk leaves the data where it was, and says so', async () => {
  fill(inner);
  playTwoFileSystems();
  vi.mocked(fs.copyFileSync).mockImplementationOnce(() => {
    throw new Error('no space left on device');
  });
  expect(await openDataFolder(checkout)).toBe(inner);
  expect(say).toHaveBeenLastCalledWith(expect.stringContaining('no space left'));
  expectMoved(await openDataFolder(checkout));
});

test('it is never moved onto another folder', async () => {
  const own = await openDataFolder(checkout);
  fill(own, 'another key');
  fill(inner);
  await expect(openDataFolder(checkout)).rejects.toThrow(`two data folders, ${inner} and ${own}`);
  expect([secretsIn(inner), secretsIn(own)]).toEqual(['the key', 'another key']);
});

test('it stays while Winnow or its Postgres runs, and what a killed Winnow left is stopped first', async () => {
  fill(inner);
  const release = tryLock(lockFile(inner));
  expect(await openDataFolder(checkout)).toBe(inner);
  expect(lockHolder(lockFile(inner))).toBe(process.pid);
  release();

  const child = spawn('sleep', ['60']);
  onTestFinished(() => void child.kill());
  const postgres = identify(child.pid);
  fs.writeFileSync(join(inner, 'postgres/data/postmaster.pid'), `${child.pid}\n`);
  expect(await openDataFolder(checkout)).toBe(inner);
  recordChildren(inner, [{...postgres, stopSignal: 'SIGINT'}]);
  expectMoved(await openDataFolder(checkout));
  expect(isAlive(postgres)).toBe(false);
});

test('of a .winnow that is a link, only the link moves', async () => {
  fill(join(home, 'disk'));
  fs.symlinkSync('../missing', inner);
  await expect(openDataFolder(checkout)).rejects.toThrow('a link to a folder that is missing');
  fs.unlinkSync(inner);
  fs.symlinkSync('../disk', inner);
  const folder = await openDataFolder(checkout);
  expectMoved(folder);
  expect(fs.realpathSync(folder)).toBe(join(home, 'disk'));
});
