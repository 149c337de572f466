import {MAX_MESSAGE_BYTES, type Whereabouts} from '../../../zero-schema/sheets/team/presence.ts';
import type {RowView} from '../records/row-view.ts';

/** What is left of a message once the other fields have had their most. */
const SELECTION_BYTES = MAX_MESSAGE_BYTES - 1200;

/** As many neighbouring ids as fit in some bytes, from around one of them. */
function around(ids: readonly string[], centre: string | undefined, bytes: number): string[] {
  const longest = ids.reduce((most, id) => Math.max(most, id.length), 0);
  const count = Math.floor(bytes / (longest + 3));
  const start = Math.max(0, Math.min(ids.indexOf(centre ?? '') - (count >> 1), ids.length - count));
  return ids.slice(start, start + count);
}

/** Of a selection that is too large for a message, colleagues see the part around the cursor. */
export function placeOf(view: RowView, screen: Pick<Whereabouts, 'bundleKey' | 'allColumns'>): Whereabouts {
  const cursor = view.cursor.get();
  const range = view.selection.get();
  const shown = view.shown.get();
  return {
    ...screen,
    cursor,
    selection: range && {
      recordIds: around(
        shown.known(shown.placeOf(range.fromId), shown.placeOf(range.toId) + 1),
        cursor?.recordId,
        SELECTION_BYTES * 0.8,
      ),
      columnIds: around(range.columnIds, cursor?.columnId, SELECTION_BYTES * 0.2),
    },
    openId: view.open.get()?.recordId ?? null,
    itemId: view.item.get(),
    typing: view.typing.get(),
  };
}
