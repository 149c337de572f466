import type {Column} from '../../../zero-schema/schema.ts';

/** The column that follows one in the sheet's order, not counting the one that is being moved. */
export function columnAfter(columns: readonly Column[], id: string | undefined, movingId?: string): Column | undefined {
  const others = columns.filter(column => column.id !== movingId);
  return others[others.findIndex(column => column.id === id) + 1];
}
