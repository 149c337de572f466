import {accessSync, constants, statfsSync} from 'node:fs';
import postgres from 'postgres';
import {chromiumIn, withChromium} from '../../../connectors/http/chromium.ts';
import {createHttpClient} from '../../../connectors/http/client.ts';
import {type Check, check, readinessChecks} from '../health/checks.ts';
import {type Running, readRunning} from '../launcher/data-folder.ts';
import {checkDatabase} from '../launcher/database.ts';
import {askChild} from '../launcher/node-children.ts';
import {openDataFolder} from '../launcher/open-data-folder.ts';
import {assertCanListen} from '../launcher/ports.ts';
import {findPostgres} from '../launcher/postgres-programs.ts';
import {readAddress} from '../launcher/settings.ts';

const LEAST_FREE_BYTES = 2 ** 30;

async function whileRunning({env}: Running): Promise<Check[]> {
  const sql = postgres(env.DATABASE_URL, {max: 1, connect_timeout: 5});
  const health = `${readAddress(env).innerUrl}/api/health`;
  const server = await check(
    'server',
    async () => (await askChild(health)) === undefined && 'It does not answer. See logs/server.log.',
  );
  return [server, ...(await readinessChecks(sql, env.WINNOW_ZERO_URL).finally(() => sql.end({timeout: 1})))];
}

function beforeStarting(): Promise<Check[]> {
  const {DATABASE_URL} = process.env;
  return Promise.all([
    check('settings and port', () => assertCanListen(readAddress(process.env).port, readAddress(process.env).host)),
    check('Postgres', async () => void (await (DATABASE_URL ? checkDatabase(DATABASE_URL) : findPostgres(undefined)))),
  ]);
}

/** Winnow works without it, so its absence is no problem. */
async function drawingNote(): Promise<string> {
  const chromium = chromiumIn(process.env);
  const why = chromium
    ? await withChromium(chromium, async () => null).catch(() => `${chromium} cannot start in its sandbox here`)
    : 'there is no Chromium';
  return why
    ? `note     pages drawn by JavaScript are not read: ${why}`
    : 'ok       Chromium, for pages drawn by JavaScript';
}

export async function doctor(): Promise<void> {
  const dataDir = await openDataFolder();
  const running = readRunning(dataDir);
  console.log(
    `Node ${process.versions.node}. Data in ${dataDir}. Winnow is ${running ? `at ${running.url}` : 'not running'}.`,
  );
  const checks = [
    await check('data folder', () => {
      accessSync(dataDir, constants.W_OK);
      const {bavail, bsize} = statfsSync(dataDir);
      return bavail * bsize < LEAST_FREE_BYTES && 'Its disk has less than 1 GB free.';
    }),
    await check('proxy and allowed hosts', () =>
      createHttpClient({allowHosts: process.env.WINNOW_ALLOW_HOSTS ?? '', env: process.env}).close(),
    ),
    ...(await (running ? whileRunning(running) : beforeStarting())),
  ];
  for (const {name, problem} of checks) console.log(problem ? `PROBLEM  ${name}: ${problem}` : `ok       ${name}`);
  console.log(await drawingNote());
  if (checks.some(({problem}) => problem)) process.exitCode = 1;
}
