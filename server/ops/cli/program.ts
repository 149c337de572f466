import {Command, InvalidArgumentError, Option} from 'commander';
import {ROLES} from '../../../zero-schema/core/accounts/roles.ts';
import {figure} from '../../../zero-schema/core/words.ts';
import {inspectCommand} from './inspect.ts';
import {withReadingFlags} from './reading-flags.ts';
import {sourcesCommand} from './sources.ts';
import {startCommand} from './start.ts';

const numberBetween =
  (least: number, most: number) =>
  (text: string): number => {
    const value = text.trim() === '' ? Number.NaN : Number(text);
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`It must be a number from ${least} to ${figure(most)}.`);
  };

/** Each command loads its code only when it is asked for, so that the quick ones stay quick. */
export function winnowCommand(): Command {
  const program = new Command('winnow').description('Fills the holes in a list of organisations.');
  program.addCommand(startCommand());
  withReadingFlags(program.command('enrich <file>'))
    .description('import a list, fire a pack on every row that needs it, and export the result')
    .option('--pack <keys>', 'what to find, with commas between, such as email,phone', 'news-page')
    .requiredOption('--out <file>', 'the file to write: XLSX if its name ends so, or else CSV')
    .option('--accept-above <confidence>', 'accept the best suggestion at or above this', numberBetween(0, 100))
    .option(
      '--register <file>',
      'the register for --pack register-match; repeat it for one in several files',
      (file, files: string[] = []) => [...files, file],
    )
    .option('--evidence', 'add each value’s source, quote, date and who checked it')
    .option('--budget <credits>', 'let paid connectors spend up to this', numberBetween(0, 1_000_000))
    .option('--name-column <header>', 'the column of names, if the guess is wrong')
    .option('--url-column <header>', 'the column of websites, if the guess is wrong')
    .option('--exact', 'change no cell, even one that a spreadsheet would run as a formula')
    .action(async (file, options) => (await import('./enrich.ts')).enrich(file, options));
  program
    .command('invite')
    .description('print an invitation link')
    .addOption(new Option('--role <role>', 'the role it gives').choices(ROLES).default('editor'))
    .option('--new-workspace <name>', 'make another workspace, and invite its owner')
    .action(async options => (await import('./invite.ts')).invite(options));
  program
    .command('mcp')
    .description('offer the verbs to an agent over MCP, as the API token in WINNOW_TOKEN')
    .option('--url <url>', "Winnow's address, if it is not the one running here")
    .action(async options => (await import('./mcp.ts')).serveMcp(options));
  program
    .command('backup <file>')
    .description('write everything in the database to one file')
    .option('--with-key', 'include the key that decrypts the stored connector keys')
    .action(async (file, options) => (await import('./backup.ts')).backUp(file, options));
  program
    .command('restore <file>')
    .description('fill a new data folder, or an empty database, from a backup')
    .option('--without-key', 'go ahead although the stored connector keys cannot be decrypted')
    .action(async (file, options) => (await import('./backup.ts')).restore(file, options));
  program
    .command('doctor')
    .description('check this machine and the running Winnow, and say what to mend')
    .action(async () => (await import('./doctor.ts')).doctor());
  program.addCommand(sourcesCommand());
  program.addCommand(inspectCommand());
  return program;
}
