import type {Command} from '../../core/commands/commands.ts';
import {Store} from '../../core/widgets/store.ts';

export type HistoryTab = 'cell' | 'activity' | 'archive';

/** The tab that the panel beside the sheet shows, or null while it is closed. */
export const historyPanel = new Store<HistoryTab | null>(null);

export const cellHistoryCommand: Command = {
  label: 'Cell history and source',
  group: 'Edit',
  keys: ['alt+enter'],
  run: () => historyPanel.set('cell'),
};
