import type {Report} from './report.ts';
import {nameAt} from './rig/data.ts';
import {settle} from './rig/processes.ts';
import type {Rig} from './rig/rig.ts';
import {SHEET_ID} from './rig/seed.ts';
import {repeat, timed} from './rig/timed.ts';

const NEWLINE = 10;
const TAIL_BYTES = 2000;

/** Reads an export to its last byte, keeping only enough to see that it is whole. No cell holds a line break. */
async function readWhole({body}: Response, size: number): Promise<void> {
  let [lines, tail] = [0, Buffer.alloc(0)];
  for await (const piece of body ?? []) {
    const bytes = Buffer.from(piece.buffer, piece.byteOffset, piece.length);
    for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) lines++;
    tail = Buffer.concat([tail, bytes.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
  }
  if (lines !== size + 1 || !tail.includes(nameAt(size)))
    throw new Error(`An export of ${lines} lines is not the sheet.`);
}

/** From the request to the last byte. Winnow and OpenRefine take turns, so that both meet the same machine. */
export async function measureExport({me, openRefine, size, effort}: Rig, report: Report): Promise<void> {
  async function exportTime(ask: () => Promise<Response>): Promise<number> {
    await settle();
    return (await timed(async () => readWhole(await ask(), size)))[0];
  }
  const request = {method: 'POST', headers: {'content-type': 'application/json'}, body: '{}'};
  const rounds = await repeat(effort, async () => ({
    ours: await exportTime(() => me.request(`/sheets/${SHEET_ID}/export`, request)),
    theirs: openRefine && (await exportTime(() => openRefine.command('export-rows', {format: 'csv'}))),
  }));
  report.add(size, {
    name: 'CSV export',
    unit: 'ms',
    samples: rounds.map(({ours}) => ours),
    base: {name: 'OpenRefine', samples: rounds.flatMap(({theirs}) => theirs ?? [])},
    target: {atMost: 1},
  });
}
