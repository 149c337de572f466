import {setTimeout as sleep} from 'node:timers/promises';
import type {Pace} from '../../../connectors/http/pace.ts';
import type {Sql} from '../database/sql.ts';

/** Books the next turn at a host or service, and says how many milliseconds away it is. */
export async function bookTurn(sql: Sql, key: string, intervalMs: number): Promise<number> {
  const gap = sql`make_interval(secs => ${intervalMs / 1000})`;
  const [turn] = await sql<{waitMs: number}[]>`
    insert into paces (key, free_at) values (${key}, clock_timestamp() + ${gap})
    on conflict (key) do update set free_at = greatest(paces.free_at, clock_timestamp()) + ${gap}
    returning (extract(epoch from free_at - ${gap} - clock_timestamp()) * 1000)::float8 as "waitMs"`;
  return Math.max(0, turn?.waitMs ?? 0);
}

/** A pace per host that holds across all workers. */
export const sharedPace =
  (sql: Sql): Pace =>
  async (host, intervalMs, signal) => {
    const waitMs = await bookTurn(sql, `host:${host}`, intervalMs);
    if (waitMs >= 1) await sleep(waitMs, undefined, {signal});
  };
