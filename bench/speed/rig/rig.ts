import {randomUUID} from 'node:crypto';
import {mkdtempSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {type Browser, chromium} from '@playwright/test';
import {stringify} from 'csv-stringify/sync';
import playwrightConfig from '../../../playwright.config.ts';
import {POSTGRES, startCluster} from '../../../server/ops/launcher/postgres-cluster.ts';
import {Supervisor} from '../../../server/ops/launcher/supervisor.ts';
import {type Floor, startFloor} from '../floor/start.ts';
import {makeTable, type Table} from './data.ts';
import {type OpenRefine, startOpenRefine} from './open-refine.ts';
import {type Member, startWinnow, type Winnow} from './winnow.ts';

/** Everything that is measured at one size, side by side on this machine. */
export type Rig = {
  size: number;
  table: Table;
  csv: Buffer<ArrayBuffer>;
  dataDir: string;
  winnow: Winnow;
  /** Two people of Winnow's workspace. */
  me: Member;
  colleague: Member;
  floor: Floor;
  openRefine: OpenRefine | undefined;
  browser: Browser;
  /** Errors of the current measure and its pages. Any fails the run. */
  problems: string[];
};

export async function withRig(size: number, use: (rig: Rig) => Promise<void>): Promise<void> {
  await using undo = new AsyncDisposableStack();
  const dataDir = mkdtempSync(join(tmpdir(), 'winnow-bench-'));
  undo.defer(() => rmSync(dataDir, {recursive: true, force: true}));
  const supervisor = new Supervisor(dataDir);
  undo.defer(() => supervisor.stop(POSTGRES));
  const databaseUrl = await startCluster(supervisor, {dataDir, password: randomUUID()});

  const table = makeTable(size);
  const winnow = undo.adopt(await startWinnow(dataDir, databaseUrl, table), each => each.stop());
  const floorPlan = {dataDir, databaseUrl, winnowSql: winnow.sql, columnCount: table.headers.length};
  await use({
    size,
    table,
    csv: Buffer.from(stringify([table.headers, ...table.rows])),
    dataDir,
    winnow,
    me: await winnow.join(),
    colleague: await winnow.join(),
    floor: undo.adopt(await startFloor(supervisor, floorPlan), each => each.sql.end()),
    openRefine: undo.adopt(await startOpenRefine(dataDir), each => each?.stop()),
    browser: undo.use(await chromium.launch(playwrightConfig.use?.launchOptions)),
    problems: [],
  });
}
