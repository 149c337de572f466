import {mkdtempSync, openAsBlob} from 'node:fs';
import {join} from 'node:path';
import {askChild} from '../../../server/ops/launcher/node-children.ts';
import {freePort, LOOPBACK} from '../../../server/ops/launcher/ports.ts';
import {findOnPath} from '../../../server/ops/launcher/programs.js';
import {Supervisor} from '../../../server/ops/launcher/supervisor.ts';
import {commandLines} from './processes.ts';

const OPEN_REFINE = 'openrefine';
const MEMORY = '12G';

/** OpenRefine, with the table as its one project. */
export type OpenRefine = {
  /** Calls one of its commands on that project. */
  command(name: string, fields: Record<string, string>): Promise<Response>;
  stop(): Promise<void>;
};

/** Nothing if it is not installed. */
export async function startOpenRefine(
  undo: AsyncDisposableStack,
  {dataDir, csvFile}: {dataDir: string; csvFile: string},
): Promise<OpenRefine | undefined> {
  const program = findOnPath([OPEN_REFINE]);
  if (!program) return undefined;
  const home = mkdtempSync(join(dataDir, OPEN_REFINE));
  const supervisor = new Supervisor(home);
  const port = await freePort();
  const base = `http://${LOOPBACK}:${port}/command/core`;
  const ready = supervisor.keep({
    name: OPEN_REFINE,
    program,
    // Debian's refine.ini overrides REFINE_MEMORY, but not -m.
    args: [
      '-i',
      LOOPBACK,
      '-p',
      String(port),
      '-d',
      join(home, 'projects'),
      '-m',
      MEMORY,
      '-x',
      'refine.headless=true',
    ],
    // Saving a large project in the background would slow whatever was being timed.
    env: {PATH: process.env.PATH, HOME: home, LC_ALL: 'C.UTF-8', REFINE_AUTOSAVE_PERIOD: '600'},
    isReady: async () => (await askChild(`${base}/get-version`)) !== undefined,
  });
  // Its start script passes no signal on to Java, which is in the same process group.
  function killJava(): void {
    process.off('exit', killJava);
    const group = supervisor.pids[OPEN_REFINE];
    if (group) process.kill(-group, 'SIGKILL');
  }
  process.prependListener('exit', killJava);
  let stopped: Promise<void> | undefined;
  function stop(): Promise<void> {
    if (!stopped) killJava();
    stopped ??= supervisor.stop(OPEN_REFINE);
    return stopped;
  }
  undo.defer(stop);
  await ready;
  const heap = commandLines(Object.values(supervisor.pids))
    .flat()
    .findLast(flag => flag.startsWith('-Xmx'));
  if (heap !== `-Xmx${MEMORY}`) throw new Error(`OpenRefine was to have ${MEMORY} of memory, but runs with ${heap}.`);

  const {token}: {token: string} = await (await fetch(`${base}/get-csrf-token`)).json();
  const project = await importCsv(`${base}/create-project-from-upload?csrf_token=${token}`, csvFile);
  return {
    stop,
    async command(name, fields) {
      const body = new URLSearchParams({project, ...fields});
      const reply = await fetch(`${base}/${name}?csrf_token=${token}`, {method: 'POST', body});
      if (!reply.ok) throw new Error(`OpenRefine answered ${reply.status} to ${name}.`);
      return reply;
    },
  };
}

/** Gives the project's id once it is ready. */
async function importCsv(url: string, file: string): Promise<string> {
  const body = new FormData();
  body.set('project-file', await openAsBlob(file, {type: 'text/csv'}), 'funders.csv');
  body.set('project-name', 'Funders');
  body.set('format', 'text/line-based/*sv');
  body.set('options', JSON.stringify({separator: ',', encoding: 'UTF-8'}));
  const reply = await fetch(url, {method: 'POST', body, redirect: 'manual'});
  const project = /project=(\d+)/.exec(reply.headers.get('location') ?? '')?.[1];
  if (!project) throw new Error(`OpenRefine did not import the file: ${await reply.text()}`);
  return project;
}
