import {Command} from 'commander';

export function startCommand(): Command {
  return new Command('start')
    .description('run Winnow (Postgres, zero-cache, the server and the worker) until Ctrl-C')
    .action(async () => (await import('../launcher/stack.ts')).runStack());
}
