import {FEATURES} from './features.ts';
import {startWorker} from './jobs/start-worker.ts';
import {runProcess} from './process.ts';
import {openServices} from './services.ts';

await runProcess(async settings => {
  const services = await openServices(settings, FEATURES);
  const worker = await startWorker(services);
  services.log.info('working');
  return () => worker.stop().then(services.close);
});
