import {useEffect, useState} from 'react';
import type {Trial} from '../../../zero-schema/enrich/fill/offer.ts';
import {readTrial} from '../../../zero-schema/enrich/fill/verbs.ts';
import {askServer} from '../../core/sync/api.ts';

const POLL_MS = 500;

/** A trial's results, asked for again until it is over. */
export function useTrial(batchId: string | undefined): Trial | undefined {
  const [answer, setAnswer] = useState<{batchId: string; trial: Trial}>();
  useEffect(() => {
    if (!batchId) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isWanted = true;
    async function ask(batchId: string): Promise<void> {
      // A lost connection has its own banner, and the trial goes on without us.
      const trial = await askServer(readTrial, {batchId}).catch(() => undefined);
      if (!isWanted) return;
      if (trial) setAnswer({batchId, trial});
      if (!trial?.isOver) timer = setTimeout(ask, POLL_MS, batchId);
    }
    void ask(batchId);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [batchId]);
  return answer?.batchId === batchId ? answer?.trial : undefined;
}
