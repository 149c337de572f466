import type {Row} from './row-store.ts';

/** Returns the rows in the order wanted. Rows that tie stay in the order given. */
export type Sorter = (rows: Row[]) => Row[];

export const bySheetOrder = (a: Row, b: Row): number => a.record.position - b.record.position || (a.id < b.id ? -1 : 1);

/**
 * Keeps an order as it stands while records come and go. A new record follows the one before it in the sheet, as a
 * copy follows its original, and those added at the sheet's end go last.
 */
export function keepOrder(order: readonly string[], inSheetOrder: readonly Row[]): string[] {
  const known = new Set(order);
  const followers = new Map<string | undefined, string[]>();
  let anchor: string | undefined;
  let added: string[] = [];
  for (const {id} of inSheetOrder) {
    if (known.has(id)) {
      followers.set(anchor, added);
      [anchor, added] = [id, []];
    } else added.push(id);
  }
  followers.set(anchor, []);
  const kept = order.flatMap(id => (followers.has(id) ? [id, ...(followers.get(id) ?? [])] : []));
  return [...(followers.get(undefined) ?? []), ...kept, ...added];
}
