import {winnowCommand} from './program.ts';
import {runCommand} from './run-command.ts';

await runCommand(winnowCommand());
