import {FEATURES} from './features.ts';
import {listen} from './http/listen.ts';
import {runProcess} from './process.ts';
import {openServices} from './services.ts';

await runProcess(async settings => {
  const services = await openServices(settings, FEATURES);
  const server = await listen(services);
  services.log.info({url: settings.publicUrl}, 'listening');
  return () => server.close().then(services.close);
});
