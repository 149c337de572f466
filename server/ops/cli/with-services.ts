import {startWorker} from '../../core/jobs/start-worker.ts';
import {openServices, type Services} from '../../core/services.ts';
import {readSettings} from '../../core/settings.ts';
import {FEATURES} from '../../features.ts';
import {withBackend} from '../launcher/backend.ts';

/** Works against the running Winnow, or else starts its database, and a worker if there will be jobs. */
export function withServices<Result>(
  {jobs}: {jobs: boolean},
  work: (services: Services, signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  return withBackend(async (env, {workerRunning, signal}) => {
    const services = await openServices(readSettings({LOG_LEVEL: 'error', ...process.env, ...env}), FEATURES);
    const worker = jobs && !workerRunning ? await startWorker(services) : undefined;
    try {
      return await work(services, signal);
    } finally {
      await worker?.stop();
      await services.close();
    }
  });
}
