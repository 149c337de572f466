import {type Logger, pino} from 'pino';
import {isLostConnection} from './core/database/sql.ts';
import {readSettings, type Settings} from './core/settings.ts';

type Stop = () => Promise<void>;

function logStrayErrors(log: Logger): void {
  process.on('uncaughtException', (err, origin) => {
    // graphile-worker does not await the write that ends a job. The heartbeat frees that job once Postgres is back.
    if (origin === 'unhandledRejection' && isLostConnection(err)) return log.warn({err}, 'lost the database');
    log.fatal({err}, 'stopping after an error');
    process.exit(1);
  });
}

/** Runs one of Winnow's processes: a failure to start is one plain message, and a signal stops it in order. */
export async function runProcess(start: (settings: Settings) => Promise<Stop | undefined>): Promise<void> {
  try {
    const settings = readSettings(process.env);
    const stop = await start(settings);
    if (!stop) return;
    logStrayErrors(pino({level: settings.LOG_LEVEL}));
    for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stop().finally(() => process.exit(0)));
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exit(1);
  }
}
