import {Command, Option} from 'commander';

export function sourcesCommand(): Command {
  const sources = new Command('sources').description('export a source pool to a folder, or import one');
  sources
    .command('export <pool> <folder>')
    .description('write a pool, given by name or id, into a new or empty folder')
    .option('--internal', 'write the whole pool, with its internal sources, searches and notes, to import again')
    .addOption(
      new Option('--external', 'write only the promoted sources that may be cited (the default)').conflicts('internal'),
    )
    .action(async (pool, folder, options) => (await import('./sources-folder.ts')).exportFolder(pool, folder, options));
  sources
    .command('import <path>')
    .description('make a pool from an exported folder or zip')
    .option('--name <name>', 'what to call it, in place of the exported name')
    .action(async (path, options) => (await import('./sources-folder.ts')).importFolder(path, options));
  return sources;
}
