import {setTimeout as sleep} from 'node:timers/promises';
import type {Batch} from '../../../zero-schema/enrich/batches/batch.ts';
import {zql} from '../../../zero-schema/schema.ts';
import type {Services} from '../../core/services.ts';

const POLL_MS = 200;

/** True once a batch is done, cancelled or paused, and none of its requests is still out. */
export const isAtRest = ({status, live}: Batch): boolean => status !== 'running' && live === 0;

export async function awaitBatch(
  {db}: Services,
  batchId: string,
  {signal, onProgress}: {signal?: AbortSignal; onProgress?(batch: Batch): void} = {},
): Promise<Batch> {
  for (;;) {
    const batch = await db.run(zql.batches.where('id', batchId).one());
    if (!batch) throw new Error('The batch was removed.');
    onProgress?.(batch);
    if (isAtRest(batch)) return batch;
    await sleep(POLL_MS, undefined, {signal});
  }
}
