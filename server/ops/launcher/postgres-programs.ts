import {spawnSync} from 'node:child_process';
import {existsSync, globSync} from 'node:fs';
import {delimiter, join} from 'node:path';
import {toolchainDir} from '../../core/paths.js';
import type {ChildSpec} from './child.ts';
import {isRoot} from './programs.js';
import {installFromConda} from './toolchain.js';

export const OLDEST_POSTGRES = 15;
const VERSION_TO_INSTALL = 17;

/** Packagers keep the server's programs off the PATH. */
const USUAL_FOLDERS = [
  '/usr/lib/postgresql/*/bin',
  '/usr/pgsql-*/bin',
  '/{opt/homebrew,usr/local}/opt/postgresql*/bin',
  '/Applications/Postgres.app/Contents/Versions/*/bin',
];

/** Root's own folders are closed to the user that Postgres runs as. */
const installDir = isRoot ? '/var/cache/winnow' : toolchainDir;

function versionIn(folder: string, user: ChildSpec['user']): number {
  if (!existsSync(join(folder, 'initdb'))) return 0;
  const {stdout} = spawnSync(join(folder, 'postgres'), ['--version'], {encoding: 'utf8', cwd: '/', ...user});
  return Number(/\) (\d+)/.exec(stdout ?? '')?.[1] ?? 0);
}

function installCommand(version: number | undefined): string {
  if (process.platform === 'darwin') return `brew install postgresql@${version ?? VERSION_TO_INSTALL}`;
  if (existsSync('/etc/redhat-release')) return 'sudo dnf install postgresql-server';
  return `sudo apt-get install postgresql${version ? `-${version}` : ''}`;
}

/** The folder of a Postgres that `user` can run. A cluster that exists opens only under its own `version`. */
export async function findPostgres(user: ChildSpec['user'], version?: number): Promise<string> {
  const folders = [...(process.env.PATH ?? '').split(delimiter), ...globSync(USUAL_FOLDERS).sort().reverse()];
  const found = folders.find(folder => {
    const offered = versionIn(folder, user);
    return version ? offered === version : offered >= OLDEST_POSTGRES;
  });
  if (found) return found;

  const wanted = version ?? VERSION_TO_INSTALL;
  const folder = join(installDir, `postgres-${wanted}`);
  if (await installFromConda(folder, `postgresql=${wanted}`)) return join(folder, 'bin');
  const need = version ? `Postgres ${version}, which made its data` : `Postgres ${OLDEST_POSTGRES} or later`;
  throw new Error(`Winnow needs ${need}. Set DATABASE_URL, or install it:\n  ${installCommand(version)}`);
}
