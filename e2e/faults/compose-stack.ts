import {execFile} from 'node:child_process';
import {randomBytes} from 'node:crypto';
import {cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {promisify} from 'node:util';
import {parse} from 'yaml';
import {packageRoot} from '../../server/core/paths.js';
import {preload} from '../../server/ops/launcher/node-children.ts';
import {freePort, LOOPBACK} from '../../server/ops/launcher/ports.ts';
import {POSTGRES, startCluster} from '../../server/ops/launcher/postgres-cluster.ts';
import {Supervisor} from '../../server/ops/launcher/supervisor.ts';
import {LOOPBACK_ONLY} from '../../server/ops/launcher/testing/launch.ts';

type Service = {
  command: string[];
  stop_signal?: NodeJS.Signals;
  environment: Record<string, string>;
  env_file?: string[];
  healthcheck?: {test: string[]};
};

/** The services of docker-compose.yml, given a .env file of fresh secrets and these settings. */
function readServices(dotEnv: Record<string, string>): Record<string, Service> {
  const text = readFileSync(join(packageRoot, 'docker-compose.yml'), 'utf8').replace(
    /\$\{(\w+):([?-])([^}]*)\}/g,
    (_, name, kind, fallback) => {
      if (kind === '?') dotEnv[name] ??= randomBytes(32).toString('hex');
      return dotEnv[name] ?? fallback;
    },
  );
  const services: Record<string, Service> = parse(text, {merge: true, schema: 'failsafe'}).services;
  for (const service of Object.values(services)) {
    if (service.env_file?.includes('.env')) service.environment = {...dotEnv, ...service.environment};
  }
  return services;
}

/** The image runs each command in the package's folder, so a script or a preload is named from there. */
const fromPackageRoot = (arg: string) =>
  arg.replace(/^(--import=)?([\w.].*\.js)$/, (_, flag = '', path) => flag + join(packageRoot, path));

/** Runs the compose file's commands, settings and health checks as processes, with two servers and two workers. */
export async function startCompose() {
  const dataDir = mkdtempSync(join(tmpdir(), 'winnow-compose-'));
  const supervisor = new Supervisor(dataDir);
  async function stop() {
    await supervisor.stop(POSTGRES);
    cpSync(join(dataDir, 'logs'), join(packageRoot, 'test-results', 'compose-logs'), {recursive: true});
    rmSync(dataDir, {recursive: true, force: true});
  }
  try {
    await startServices(supervisor, dataDir);
  } catch (error) {
    await stop();
    throw error;
  }
  return stop;
}

async function startServices(supervisor: Supervisor, dataDir: string) {
  const [port, secondPort, zeroPort, streamerPort, ...workerPorts] = await Promise.all(
    [1, 2, 3, 4, 5, 6].map(() => freePort()),
  );
  const url = `http://localhost:${port}`;
  const services = readServices({WINNOW_PUBLIC_URL: url, WINNOW_ALLOW_HOSTS: '127.0.0.2', WINNOW_CONCURRENCY: '2'});

  const {command, environment} = services.postgres;
  const settings = Object.fromEntries(command.filter(arg => arg.includes('=')).map(arg => arg.split('=')));
  const databaseUrl = await startCluster(supervisor, {dataDir, password: environment.POSTGRES_PASSWORD, settings});

  function processOf(service: string, name = service, ownPort = port) {
    const {command, environment, healthcheck} = services[service];
    const volume = join(dataDir, service === 'zero-cache' ? 'replica' : 'data');
    mkdirSync(volume, {recursive: true});
    const places: Record<string, unknown> = {
      'postgres:5432': new URL(databaseUrl).host,
      'server:4780': `${LOOPBACK}:${port}`,
      'zero-cache:4848': `${LOOPBACK}:${zeroPort}`,
      '0.0.0.0': LOOPBACK,
      '/data': volume,
      4780: ownPort,
      4781: ownPort,
      4848: zeroPort,
    };
    const here = (text: string) =>
      text.replace(/[a-z-]+:\d{4}\b|^0\.0\.0\.0$|^\/data|\b(4780|4781|4848)\b/g, place =>
        String(places[place] ?? place),
      );
    const env = {
      // As the Dockerfile sets it.
      NODE_ENV: 'production',
      ...(service !== 'zero-cache' && LOOPBACK_ONLY),
      ...Object.fromEntries(Object.entries(environment).map(([key, value]) => [key, here(value ?? '')])),
      // So that a mock can tell from a request's User-Agent which worker sent it.
      ...(service === 'worker' && {WINNOW_CONTACT: `${name}@team.test`}),
      ...(service === 'zero-cache' && {
        ZERO_CHANGE_STREAMER_PORT: String(streamerPort),
        ZERO_CHANGE_STREAMER_ADDRESS: `${LOOPBACK}:${streamerPort}`,
      }),
    };
    const [program, ...args] = command;
    if (program !== 'node') throw new Error(`${service} is not run by node.`);
    const preloads = [preload('tether'), ...(service === 'zero-cache' ? [preload('loopback')] : [])];
    const check = healthcheck?.test.slice(2).map(here);
    return {
      name,
      program: process.execPath,
      args: [...preloads, ...args.map(fromPackageRoot)],
      env,
      stopSignal: services[service].stop_signal,
      isReady: async () => !check || promisify(execFile)(process.execPath, check, {env}).then(Boolean, () => false),
    };
  }

  await supervisor.run(processOf('migrate'));
  await Promise.all(
    [processOf('zero-cache'), ...workerPorts.map((own, index) => processOf('worker', `worker-${index + 1}`, own))]
      .concat(processOf('server'), processOf('server', 'server-2', secondPort))
      .map(service => supervisor.keep(service)),
  );
  Object.assign(process.env, {
    DATABASE_URL: databaseUrl,
    WINNOW_URL: url,
    WINNOW_SERVER_ENV: JSON.stringify(processOf('server').env),
    WINNOW_SECOND_URL: `http://localhost:${secondPort}`,
  });
}
