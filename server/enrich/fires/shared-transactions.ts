import {postgresCode} from '../../core/database/sql.ts';
import {inTransaction, type Tx, type Work} from '../../core/database/transaction.ts';
import type {Services} from '../../core/services.ts';

const GATHER_MS = 250;
/** Few enough that somebody editing one of their records hardly waits for its lock. */
const MOST_PER_TRANSACTION = 16;
const TRANSACTION_ABORTED = '25P02';

/** One transaction's work on several things, with a result for each. */
export type JointWork<Item, Result> = (work: Work, items: readonly Item[]) => Promise<Result[]>;

type Waiting<Item, Result> = PromiseWithResolvers<Result | undefined> & {item: Item};

export const inOwnTransaction = async <Item, Result>(
  services: Services,
  act: JointWork<Item, Result>,
  item: Item,
): Promise<Result | undefined> => (await inTransaction(services, work => act(work, [item])))[0];

/**
 * Gives items that have the same key, and arrive within a moment of each other, one transaction. Postgres, zero-cache
 * and every open browser pay more for a transaction than for a row in it.
 */
export function inSharedTransaction<Item, Result>(
  services: Services,
  act: JointWork<Item, Result>,
): (key: string, item: Item) => Promise<Result | undefined> {
  const groups = new Map<string, Waiting<Item, Result>[]>();

  async function run(key: string, group: Waiting<Item, Result>[]): Promise<void> {
    if (groups.get(key) !== group) return;
    groups.delete(key);
    const items = group.map(({item}) => item);
    try {
      const results = await inTransaction(services, work => act(work, items));
      for (const [at, {resolve}] of group.entries()) resolve(results[at]);
    } catch {
      // Only the one at fault should fail.
      for (const {item, resolve} of group) resolve(inOwnTransaction(services, act, item));
    }
  }

  return (key, item) => {
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    const waiting = {item, ...Promise.withResolvers<Result | undefined>()};
    group.push(waiting);
    if (group.length === 1) setTimeout(run, GATHER_MS, key, group);
    if (group.length === MOST_PER_TRANSACTION) void run(key, group);
    return waiting.promise;
  };
}

/** Works on all the items at once, so that their statements share round trips. None is left running on a failure. */
export async function mapPipelined<Item, Result>(
  items: readonly Item[],
  act: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const outcomes = await Promise.allSettled(items.map(item => act(item)));
  const errors = outcomes.flatMap(outcome => (outcome.status === 'rejected' ? [outcome.reason] : []));
  if (errors.length > 0) throw errors.find(error => postgresCode(error) !== TRANSACTION_ABORTED) ?? errors[0];
  return outcomes.flatMap(outcome => (outcome.status === 'fulfilled' ? [outcome.value] : []));
}

/** Reads once in a transaction, for each key, what its fires share and none of them changes. */
export function oncePerWork<Subject, Result>(
  keyOf: (subject: Subject) => string,
  read: (work: Work, subject: Subject) => Promise<Result>,
): (work: Work, subject: Subject) => Promise<Result> {
  const known = new WeakMap<Tx, Map<string, Promise<Result>>>();
  return (work, subject) => {
    const results = known.get(work.tx) ?? new Map<string, Promise<Result>>();
    const result = results.get(keyOf(subject)) ?? read(work, subject);
    known.set(work.tx, results.set(keyOf(subject), result));
    return result;
  };
}
