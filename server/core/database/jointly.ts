import {setImmediate as nextTurn} from 'node:timers/promises';
import type {Sql} from './sql.ts';

/**
 * Turns a statement about many things into a function of one. Calls that one transaction makes at the same moment
 * share the statement, and each gets all that it returned.
 */
export function jointly<Item, Result>(
  run: (sql: Sql, items: Item[]) => Promise<Result>,
): (sql: Sql, item: Item) => Promise<Result> {
  const gathering = new WeakMap<Sql, {items: Item[]; result: Promise<Result>}>();
  return (sql, item) => {
    let group = gathering.get(sql);
    if (!group) {
      const items: Item[] = [];
      const result = nextTurn().then(() => {
        gathering.delete(sql);
        return run(sql, items);
      });
      group = {items, result};
      gathering.set(sql, group);
    }
    group.items.push(item);
    return group.result;
  };
}
