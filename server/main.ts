import {listen} from './core/http/listen.ts';
import {openServices} from './core/services.ts';
import {FEATURES} from './features.ts';
import {runProcess} from './process.ts';

await runProcess(async settings => {
  const services = await openServices(settings, FEATURES);
  const server = await listen(services);
  services.log.info({url: settings.publicUrl}, 'listening');
  return () => server.close().then(services.close);
});
