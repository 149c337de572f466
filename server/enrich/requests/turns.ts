import {createHash} from 'node:crypto';
import {setTimeout as sleep} from 'node:timers/promises';
import type {Reply} from '../../../connectors/connector.ts';
import {CATALOGUE, type ConnectorId} from '../../../zero-schema/catalogue.ts';
import {parseWebsite} from '../../../zero-schema/core/links/website.ts';
import type {FireInput} from '../../../zero-schema/enrich/fires/tables.ts';
import {isUnreachable} from '../../../zero-schema/sheets/targets/outcome.ts';
import {type Sql, timestamp} from '../../core/database/sql.ts';
import {bookTurn} from '../../core/jobs/pace.ts';
import {type Access, originOf} from '../connectors/accounts.ts';

/** A wait this short is spent in the worker, since the queue is polled no faster. */
const SHORT_WAIT_MS = 600;
/** How long a free turn is kept for a click that is on its way back. */
const CLICK_GRACE_MS = 1000;
/** Bulk fires are lined up no further ahead than this, so a cancelled batch leaves no long gap behind. */
const LONGEST_LINE_MS = 30_000;
const LONGEST_PAUSE_SECONDS = 3600;

/** A service that leaves this many requests in a row unanswered is taken to be down, and for how long. */
const DOWN_AFTER = 3;
const DOWN_SECONDS = 60;
/** Wikimedia allows a client that gives no contact ten requests a minute. */
const ANONYMOUS_WIKIDATA_MS = 6500;

/** One service as everybody who shares its limits sees it. A site is no service, and is never taken to be down. */
export type Lane = {key: string; paceMs: number; isService?: boolean};

function paceOf(connector: ConnectorId, {baseUrl, contact, isSampleService}: Access): number {
  const {paceMs, defaultBaseUrl} = CATALOGUE[connector];
  if (isSampleService) return 0;
  return connector === 'wikidata' && baseUrl === defaultBaseUrl && !contact ? ANONYMOUS_WIKIDATA_MS : paceMs;
}

/** A key has limits of its own. A connector without an address asks a different host for each record. */
export function laneOf(
  connector: ConnectorId,
  access: Access,
  input: Pick<FireInput, 'website' | 'params'>,
): Lane | undefined {
  const {account, baseUrlEnv} = CATALOGUE[connector];
  const site = parseWebsite(input.params.url?.replace(/^@?[^@/]+@/, '') || input.website || '');
  const origin = originOf(access.baseUrl || (site.kind === 'address' ? site.url : ''));
  if (!origin || access.isSampleService || origin.endsWith('.example')) return undefined;
  const holder = access.key ? createHash('sha256').update(access.key).digest('hex').slice(0, 12) : '';
  return {
    key: `service:${account}:${origin}:${holder}`,
    paceMs: paceOf(connector, access),
    isService: baseUrlEnv !== null,
  };
}

type Times = Record<'now' | 'opensAt' | 'keptUntil' | 'lineEnd', number>;

/** Lets a fire start (0), or says in how many milliseconds to ask again. Call it in a transaction. */
export async function askTurn(sql: Sql, lane: Lane, isClick: boolean): Promise<number> {
  const {key, paceMs} = lane;
  // It will send nothing, so it needs no turn.
  if (!isClick && (await isDown(sql, lane))) return 0;
  if (paceMs === 0) {
    const paused =
      await sql`select from paces where key = ${key} and greatest(opens_at, kept_until) > clock_timestamp()`;
    if (paused.length === 0) return 0;
  }
  const ms = (time: ReturnType<Sql>) => sql`coalesce(extract(epoch from ${time}) * 1000, 0)::float8`;
  const [times] = await sql<Times[]>`
    insert into paces (key, free_at) values (${key}, clock_timestamp()) on conflict (key) do update set key = paces.key
    returning ${ms(sql`clock_timestamp()`)} as now, ${ms(sql`greatest(free_at, opens_at)`)} as "opensAt",
      ${ms(sql`kept_until`)} as "keptUntil", ${ms(sql`line_end`)} as "lineEnd"`;
  if (!times) return 0;
  const {now, keptUntil, lineEnd} = times;
  const opensAt = Math.max(now, times.opensAt);
  const set = (column: string, time: number) =>
    sql`update paces set ${sql(column)} = ${timestamp(sql, time)} where key = ${key}`;

  const isNear = opensAt - now <= Math.min(SHORT_WAIT_MS, paceMs * 3);
  if (isNear && (isClick || keptUntil <= now)) {
    await set('opens_at', opensAt + paceMs);
    return 0;
  }
  if (isClick) {
    await set('kept_until', opensAt + CLICK_GRACE_MS);
    return Math.ceil(opensAt - now);
  }
  // Each waiting bulk fire comes back at a time of its own, not all of them at every opening.
  const wakeAt = Math.max(opensAt, keptUntil, lineEnd);
  if (wakeAt - opensAt < LONGEST_LINE_MS) await set('line_end', wakeAt + paceMs);
  return Math.ceil(wakeAt - now);
}

/** Honours a Retry-After for everyone: no fire starts in this lane until it has passed. */
export async function pauseLane(sql: Sql, {key}: Lane, seconds: number): Promise<void> {
  const until = sql`clock_timestamp() + make_interval(secs => ${Math.min(seconds, LONGEST_PAUSE_SECONDS)})`;
  await sql`
    insert into paces (key, free_at, opens_at) values (${key}, clock_timestamp(), ${until})
    on conflict (key) do update set opens_at = greatest(paces.opens_at, excluded.opens_at)`;
}

/** Spaces the requests themselves, including a fire's second and third. */
export async function awaitTurn(sql: Sql, {key, paceMs}: Lane, signal?: AbortSignal): Promise<void> {
  const waitMs = paceMs ? await bookTurn(sql, key, paceMs) : 0;
  if (waitMs >= 1) await sleep(waitMs, undefined, {signal});
}

export const isDown = async (sql: Sql, {key, isService}: Lane): Promise<boolean> =>
  isService === true && (await sql`select from paces where key = ${key} and down_until > now()`).length > 0;

async function markUp(sql: Sql, {key}: Lane): Promise<void> {
  await sql`update paces set failures = 0, down_until = null where key = ${key} and failures > 0`;
}

/** A 500 may be about one query. Silence, or a gateway's apology, is about the service. */
export const isSilence = (reply: Reply): boolean =>
  reply.ok ? [502, 503, 504].includes(reply.status) : isUnreachable(reply.cause);

export async function noteAnswer(sql: Sql, lane: Lane, reply: Reply): Promise<void> {
  if (!lane.isService) return;
  if (!isSilence(reply)) return markUp(sql, lane);
  await sql`
    insert into paces (key, free_at, failures) values (${lane.key}, clock_timestamp(), 1)
    on conflict (key) do update set failures = paces.failures + 1,
      down_until = case when paces.failures + 1 >= ${DOWN_AFTER} then now() + make_interval(secs => ${DOWN_SECONDS}) end`;
}
