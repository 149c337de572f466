import {AsyncLocalStorage} from 'node:async_hooks';
import type {MiddlewareHandler} from 'hono';
import {PROGRESS_EVERY_MS, PROGRESS_HEADER} from '../../../zero-schema/core/progress.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {AppContext, AppEnv} from './context.ts';

/** Whoever waits for the request in hand. */
export type Asker = {
  /** Takes the share of the work that is done, from 0 to 1. */
  tell(share: number): void;
  /** Throws if they have gone, for work that is of use to nobody else. */
  stopIfGone(): void;
};

const askers = new AsyncLocalStorage<Asker>();
const NOBODY: Asker = {tell() {}, stopIfGone() {}};
const LONGEST_ID = 64;

/** Call it before the reply begins: a streamed body is made outside its request. */
export const currentAsker = (): Asker => askers.getStore() ?? NOBODY;

export const followProgress: MiddlewareHandler<AppEnv> = (c, next) => {
  const {sql, log} = c.var.services;
  const id = c.req.header(PROGRESS_HEADER)?.slice(0, LONGEST_ID);
  const {signal} = c.req.raw;
  let toldAt = performance.now();
  async function store(name: string, share: number): Promise<void> {
    await sql`delete from request_progress where began_at < now() - interval '1 hour'`;
    await sql`
      insert into request_progress (user_id, id, share) values (${c.var.actor.userId}, ${name}, ${share})
      on conflict (user_id, id) do update set share = greatest(request_progress.share, excluded.share)`;
  }
  const asker: Asker = {
    tell(share) {
      if (!id || performance.now() - toldAt < PROGRESS_EVERY_MS) return;
      toldAt = performance.now();
      // Not awaited, since the work may hold the pool's last connection.
      store(id, Math.min(share, 1)).catch(err => log.warn({err}, 'could not store progress'));
    },
    stopIfGone() {
      if (signal.aborted) throw new Refusal('conflict', 'The request was cancelled.');
    },
  };
  return askers.run(asker, next);
};

export async function answerProgress(c: AppContext): Promise<Response> {
  const [found] = await c.var.services.sql<{share: number}[]>`
    select share from request_progress where user_id = ${c.var.actor.userId} and id = ${c.req.param('id') ?? ''}`;
  return c.json({share: found?.share ?? null});
}

/** Passes on the pages of a read. */
export type Follow = <Page>(pages: AsyncIterable<Page> | Iterable<Page>) => AsyncGenerator<Page>;

/** For reads of so many pages in all. It tells the asker how far they have come, and ends them if the asker leaves. */
export function following(expected: number): Follow {
  const asker = currentAsker();
  let done = 0;
  return async function* (pages) {
    for await (const page of pages) {
      asker.stopIfGone();
      yield page;
      asker.tell(++done / expected);
    }
  };
}
