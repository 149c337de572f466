import type {Command} from 'commander';

export async function runCommand(program: Command): Promise<void> {
  try {
    await program.parseAsync();
  } catch (error) {
    console.error(`winnow: ${error instanceof Error ? error.message : String(error)}`);
    process.exitCode = 1;
  }
}
