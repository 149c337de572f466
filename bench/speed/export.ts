import {readTable} from '../../server/sheets/tables/read-table.ts';
import type {Report} from './report.ts';
import {peakMegabytes} from './rig/peak-memory.ts';
import {settle} from './rig/processes.ts';
import type {Rig} from './rig/rig.ts';
import {SHEET_ID} from './rig/seed.ts';

const [WARM_UP, ROUNDS] = [3, 11];

async function exportOurs({me}: Rig): Promise<Buffer> {
  const request = {method: 'POST', headers: {'content-type': 'application/json'}, body: '{}'};
  return Buffer.from(await (await me.request(`/sheets/${SHEET_ID}/export`, request)).arrayBuffer());
}

async function checkWhole(csv: Buffer, {table}: Rig): Promise<void> {
  const {rows} = await readTable(csv, {encoding: 'UTF-8', headerRow: 1});
  const isWhole = rows.length === table.rows.length && rows.at(-1)?.[0] === table.rows.at(-1)?.[0];
  if (!isWhole) throw new Error(`An export held ${rows.length} rows, which are not the sheet's.`);
}

/** From the request to the last byte. Winnow and OpenRefine take turns, so that both meet the same machine. */
export async function measureExport(rig: Rig, report: Report): Promise<void> {
  const {openRefine, size, winnow} = rig;
  const exporters = [() => exportOurs(rig)];
  if (openRefine) {
    const project = await openRefine.importCsv(rig.csv);
    exporters.push(() => openRefine.command('export-rows', {project, format: 'csv'}));
  }
  const times = exporters.map((): number[] => []);
  for (let round = -WARM_UP; round < ROUNDS; round++) {
    for (const [index, exporter] of exporters.entries()) {
      await settle();
      const began = performance.now();
      const csv = await exporter();
      if (round >= 0) times[index]?.push(performance.now() - began);
      else if (round === -WARM_UP) await checkWhole(csv, rig);
    }
  }
  const [samples = [], theirs = []] = times;
  const base = {name: 'OpenRefine', samples: theirs};
  report.add(size, {name: 'CSV export', unit: 'ms', samples, base, target: {atMost: 1}, grows: true});
  const peak = await peakMegabytes([winnow.children.server ?? 0], () => exportOurs(rig));
  report.add(size, {name: 'Server memory during an export', unit: 'MB', samples: [peak], grows: true});
}
