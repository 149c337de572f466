import {Command} from 'commander';
import {withReadingFlags} from './reading-flags.ts';

const print = (value: unknown): void => console.log(JSON.stringify(value, null, 2));

/** Each reader is loaded only when asked for, so that one inspection starts quickly. */
export function inspectCommand(): Command {
  const inspect = new Command('inspect').description('show what Winnow sees in a saved file');
  withReadingFlags(inspect.command('table <file>'))
    .description('a CSV, TSV or XLSX list')
    .action(async (file, options) => (await import('./inspect-table.ts')).printTable(file, options));
  inspect
    .command('site <file>')
    .description("an organisation's homepage")
    .requiredOption('--url <url>', 'the address it was saved from')
    .option('--name <name>', "the organisation's name")
    .action(async (file, options) => print(await (await import('./inspect-site.ts')).inspectSite(file, options)));
  inspect
    .command('facts <file>')
    .description('what a page says of its organisation: contact details, people and the like')
    .requiredOption('--url <url>', 'the address it was saved from')
    .option('--name <name>', "the organisation's name")
    .option('--country <country>', "the organisation's country")
    .action(async (file, options) => print(await (await import('./inspect-facts.ts')).inspectFacts(file, options)));
  inspect
    .command('feed <file>')
    .description('an RSS, Atom, RDF or JSON feed')
    .requiredOption('--url <url>', 'the address it was saved from')
    .action(async (file, options) => print(await (await import('./inspect-feed.ts')).inspectFeed(file, options)));
  inspect
    .command('reply <connector> <file>')
    .description("an outside service's reply")
    .requiredOption('--status <number>', 'its HTTP status')
    .action(async (connector, file, options) =>
      print(await (await import('./inspect-reply.ts')).inspectReply(connector, file, options)),
    );
  inspect
    .command('page <file>')
    .description('a cited page')
    .requiredOption('--url <url>', 'the address it was saved from')
    .option('--title <title>', 'the title that was claimed for it')
    .option('--status <number>', 'its HTTP status', '200')
    .action(async (file, options) => print(await (await import('./inspect-page.ts')).inspectPage(file, options)));
  inspect
    .command('change <before> <after>')
    .description('two saved copies of one page')
    .requiredOption('--url <url>', 'the address they were saved from')
    .action(async (before, after, options) =>
      print(await (await import('./inspect-change.ts')).inspectChange(before, after, options)),
    );
  inspect
    .command('sources <file>')
    .description("an AI's answer or another list of sources")
    .option('--encoding <name>', 'such as windows-1250; guessed if left out')
    .action(async (file, options) => print(await (await import('./inspect-sources.ts')).inspectSources(file, options)));
  return inspect;
}
