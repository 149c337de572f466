import './history.css';
import {X} from 'lucide-react';
import {Tabs} from 'radix-ui';
import {type ReactNode, useEffect} from 'react';
import {useCommands} from '../../core/commands/commands.ts';
import {Button} from '../../core/widgets/button.tsx';
import {useStore} from '../../core/widgets/store.ts';
import {ArchiveList} from '../editing/archive-list.tsx';
import {ActivityFeed} from './activity-feed.tsx';
import {CellHistory} from './cell-history.tsx';
import {type HistoryTab, historyPanel} from './panel-state.ts';

const TABS = [
  {tab: 'cell', label: 'Cell history', Content: CellHistory},
  {tab: 'activity', label: 'Activity', Content: ActivityFeed},
  {tab: 'archive', label: 'Archive', Content: ArchiveList},
] as const;

const close = (): void => historyPanel.set(null);

export function HistoryPanel(): ReactNode {
  const shown = useStore(historyPanel);
  useEffect(() => close, []);
  useCommands([{label: 'Close the history', group: 'Sheet', keys: ['escape'], disabled: !shown, run: close}], {
    priority: -2,
  });
  if (!shown) return null;
  return (
    <Tabs.Root asChild value={shown} onValueChange={tab => historyPanel.set(tab as HistoryTab)}>
      <aside className="history-panel" aria-label="History">
        <div className="bar">
          <Tabs.List className="row grow">
            {TABS.map(({tab, label}) => (
              <Tabs.Trigger key={tab} value={tab} className="tab">
                {label}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          <Button look="quiet" aria-label="Close the history" onClick={close}>
            <X size={14} />
          </Button>
        </div>
        {TABS.map(({tab, Content}) => (
          <Tabs.Content key={tab} value={tab} className="history-content">
            <div className="stack">
              <Content />
            </div>
          </Tabs.Content>
        ))}
      </aside>
    </Tabs.Root>
  );
}
