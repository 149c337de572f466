import {readSettings, type Settings} from './settings.ts';

type Stop = () => Promise<void>;

/** Runs one of Winnow's processes: a failure to start is one plain message, and a signal stops it in order. */
export async function runProcess(start: (settings: Settings) => Promise<Stop | undefined>): Promise<void> {
  try {
    const stop = await start(readSettings(process.env));
    if (!stop) return;
    for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stop().finally(() => process.exit(0)));
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exit(1);
  }
}
