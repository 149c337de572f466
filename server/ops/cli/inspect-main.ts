import {Command} from 'commander';
import {inspectCommand} from './inspect.ts';
import {runCommand} from './run-command.ts';

await runCommand(new Command('winnow').addCommand(inspectCommand()));
