import {Command} from 'commander';
import {inspectCommand} from './inspect.ts';

const program = new Command('winnow').description('Fills the holes in a list of organisations.');
program.addCommand(inspectCommand());

try {
  await program.parseAsync();
} catch (error) {
  console.error(`winnow: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
