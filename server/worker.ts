import {createServer} from 'node:http';
import {startWorker} from './core/jobs/start-worker.ts';
import {openServices} from './core/services.ts';
import {FEATURES} from './features.ts';
import {runProcess} from './process.ts';

await runProcess(async settings => {
  const services = await openServices(settings, FEATURES);
  const worker = await startWorker(services);
  if (settings.WINNOW_WORKER_PORT) {
    createServer((_, reply) => reply.writeHead(worker.isAlive() ? 200 : 503).end()).listen(
      settings.WINNOW_WORKER_PORT,
      settings.HOST,
    );
  }
  services.log.info('working');
  return () => worker.stop().then(services.close);
});
