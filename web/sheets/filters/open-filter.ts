import {Store} from '../../core/widgets/store.ts';

/** The filter popover while it is open: at one column, or at its overview. */
export const openFilter = new Store<{columnId: string | null} | null>(null);

export function openColumnFilter(columnId: string): void {
  // A menu that is closing takes the focus back, which would close the popover again.
  setTimeout(() => openFilter.set({columnId}), 50);
}
