// Winnow's worker in a process of its own, so that its memory can be told from the benchmark's.
import {findMatches} from '../../connectors/extractors/registers/find-matches.ts';
import {startWorker} from '../../server/core/jobs/start-worker.ts';
import {openServices} from '../../server/core/services.ts';
import {readSettings} from '../../server/core/settings.ts';
import {currentEdition} from '../../server/enrich/registers/open-edition.ts';
import {FEATURES} from '../../server/features.ts';
import type {Identity} from '../../zero-schema/enrich/registers/identity.ts';

export type Matching = {workspaceId: string; registerId: string; list: Identity[]};
export type Matched = {msEach: number; peakMegabytes: number};

const services = await openServices(readSettings(process.env), FEATURES);
await startWorker(services);
process.on('disconnect', () => process.exit());
process.on('message', async ({workspaceId, registerId, list}: Matching) => {
  const began = performance.now();
  for (const identity of list) {
    const edition = await currentEdition(services.sql, workspaceId, registerId);
    if (!edition) throw new Error('The register is not loaded.');
    await findMatches(edition, identity);
  }
  const msEach = (performance.now() - began) / list.length;
  process.send?.({msEach, peakMegabytes: process.resourceUsage().maxRSS / 1024} satisfies Matched);
});
process.send?.('ready');
