import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {parse} from 'yaml';
import {packageRoot} from '../core/paths.js';

const {services} = parse(readFileSync(join(packageRoot, 'docker-compose.yml'), 'utf8'), {merge: true});
const those = holds => Object.keys(services).filter(name => holds(services[name]));

test('one service builds the image, and the others wait for it and never pull its name', () => {
  expect(those(({build}) => build)).toEqual(['migrate']);
  const waiting = those(({pull_policy, depends_on}) => pull_policy === 'never' && depends_on.migrate);
  expect(waiting).toEqual(those(({image, build}) => image === 'winnow' && !build));
});

test('.env reaches the processes that read keys and proxies, and they can reach a model on the host', () => {
  expect(those(({env_file}) => env_file?.includes('.env'))).toEqual(['migrate', 'server', 'worker']);
  expect(services.worker.extra_hosts).toEqual(['host.docker.internal:host-gateway']);
});

test('zero-cache has ten minutes to start', () => {
  expect(services['zero-cache'].healthcheck.start_period).toBe('10m');
});
