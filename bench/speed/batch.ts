import {PROBE_ROWS} from '../../zero-schema/enrich/batches/batch.ts';
import {NEWS_PAGE} from '../../zero-schema/enrich/packs/news-page.ts';
import {editsDuring} from './editing.ts';
import type {Report} from './report.ts';
import {BATCH_ROWS, giveHosts, startBatchOn} from './rig/batch.ts';
import {winnowPair, withPair} from './rig/pages.ts';
import type {Rig} from './rig/rig.ts';
import {typeEdits} from './rig/type-edit.ts';

/** The edits begin as the batch is started, on the rows that it fires first. */
export async function measureEditsInBatch(rig: Rig, report: Report): Promise<void> {
  await giveHosts(rig, BATCH_ROWS);
  await withPair(rig, winnowPair(rig, NEWS_PAGE.key), async (mine, theirs) => {
    const [batch, during] = await Promise.all([
      startBatchOn(rig, BATCH_ROWS),
      typeEdits(mine, theirs, made => made < 2 * rig.effort.keys),
    ]);
    const {status, found} = await batch.read();
    if (found <= PROBE_ROWS || status !== 'running') throw new Error('The batch did not run during the edits.');
    report.add(rig.size, editsDuring('a batch', during, report));
  });
}
