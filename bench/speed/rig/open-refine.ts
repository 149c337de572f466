import {mkdtempSync} from 'node:fs';
import {join} from 'node:path';
import {askChild} from '../../../server/ops/launcher/node-children.ts';
import {freePort, LOOPBACK} from '../../../server/ops/launcher/ports.ts';
import {findOnPath} from '../../../server/ops/launcher/programs.js';
import {Supervisor} from '../../../server/ops/launcher/supervisor.ts';

const OPEN_REFINE = 'openrefine';

export type OpenRefine = {
  /** Imports a CSV, and gives the project's id once it is ready. */
  importCsv(csv: Uint8Array<ArrayBuffer>): Promise<string>;
  /** Calls one of its commands, and gives the whole reply. */
  command(name: string, fields: Record<string, string>): Promise<Buffer>;
  stop(): Promise<void>;
};

/** Nothing if it is not installed. */
export async function startOpenRefine(dataDir: string): Promise<OpenRefine | undefined> {
  const program = findOnPath([OPEN_REFINE]);
  if (!program) return undefined;
  const home = mkdtempSync(join(dataDir, OPEN_REFINE));
  const supervisor = new Supervisor(home);
  const port = await freePort();
  const base = `http://${LOOPBACK}:${port}/command/core`;
  await supervisor.keep({
    name: OPEN_REFINE,
    program,
    args: ['-i', LOOPBACK, '-p', String(port), '-d', join(home, 'projects'), '-x', 'refine.headless=true'],
    env: {PATH: process.env.PATH, HOME: home, REFINE_MEMORY: '4G', LC_ALL: 'C.UTF-8'},
    isReady: async () => (await askChild(`${base}/get-version`)) !== undefined,
  });
  // Its start script passes no signal on to Java, which is in the same process group.
  const group = supervisor.pids[OPEN_REFINE];
  function killJava(): void {
    process.off('exit', killJava);
    if (group) process.kill(-group, 'SIGKILL');
  }
  process.on('exit', killJava);
  const {token}: {token: string} = await (await fetch(`${base}/get-csrf-token`)).json();

  return {
    stop() {
      const stopping = supervisor.stop(OPEN_REFINE);
      killJava();
      return stopping;
    },
    async importCsv(csv) {
      const body = new FormData();
      body.set('project-file', new Blob([csv], {type: 'text/csv'}), 'funders.csv');
      body.set('project-name', 'Funders');
      body.set('format', 'text/line-based/*sv');
      body.set('options', JSON.stringify({separator: ',', encoding: 'UTF-8'}));
      const url = `${base}/create-project-from-upload?csrf_token=${token}`;
      const reply = await fetch(url, {method: 'POST', body, redirect: 'manual'});
      const project = /project=(\d+)/.exec(reply.headers.get('location') ?? '')?.[1];
      if (!project) throw new Error(`OpenRefine did not import the file: ${await reply.text()}`);
      return project;
    },
    async command(name, fields) {
      const reply = await fetch(`${base}/${name}?csrf_token=${token}`, {
        method: 'POST',
        body: new URLSearchParams(fields),
      });
      if (!reply.ok) throw new Error(`OpenRefine answered ${reply.status} to ${name}.`);
      return Buffer.from(await reply.arrayBuffer());
    },
  };
}
