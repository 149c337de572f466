import type {ZQLDatabase} from '@rocicorp/zero/server';
import pg from 'pg';
import {type Logger, pino} from 'pino';
import postgres from 'postgres';
import {createHttpClient, type HttpClient} from '../../connectors/http/client.ts';
import {startSampleWeb} from '../../connectors/sample/server.ts';
import type {Schema} from '../../zero-schema/schema.ts';
import {preparedZql} from './database/prepared-zql.ts';
import type {Feature} from './feature.ts';
import {sharedPace} from './jobs/pace.ts';
import type {Settings} from './settings.ts';

/** What the server, the worker and the command line all work with. */
export type Services = {
  settings: Settings;
  features: readonly Feature[];
  log: Logger;
  sql: postgres.Sql;
  /** The same connections, for ZQL. */
  db: ZQLDatabase<Schema, unknown>;
  /** For better-auth and graphile-worker, which speak only node-postgres. */
  pool: pg.Pool;
  /** Only `server/enrich/requests/send.ts` uses it. */
  http: HttpClient;
  close(): Promise<void>;
};

export async function openServices(settings: Settings, features: readonly Feature[]): Promise<Services> {
  const log = pino({level: settings.LOG_LEVEL});
  const sql = postgres(settings.DATABASE_URL, {max: 12, onnotice: () => {}});
  const pool = new pg.Pool({connectionString: settings.DATABASE_URL, max: 6});
  // Unheard, the error of an idle connection that Postgres closes would end the process.
  const lost = (error: Error): void => log.warn({reason: error.message}, 'lost a database connection');
  pool.on('error', lost).on('connect', client => client.on('error', lost));
  const sample = await startSampleWeb();
  const http = createHttpClient({
    allowHosts: settings.WINNOW_ALLOW_HOSTS,
    env: settings.env,
    contact: settings.WINNOW_CONTACT || undefined,
    sample,
    pace: sharedPace(sql),
  });
  return {
    settings,
    features,
    log,
    sql,
    db: preparedZql(sql),
    pool,
    http,
    async close() {
      await Promise.all([http.close(), sample.close(), pool.end(), sql.end({timeout: 5})]);
    },
  };
}
