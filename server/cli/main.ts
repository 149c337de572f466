import {winnowCommand} from './program.ts';

try {
  await winnowCommand().parseAsync();
} catch (error) {
  console.error(`winnow: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
