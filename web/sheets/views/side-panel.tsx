import './views.css';
import {X} from 'lucide-react';
import {type ReactNode, useEffect, useRef} from 'react';
import {useCommands} from '../../core/commands/commands.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Store} from '../../core/widgets/store.ts';
import {historyPanel} from '../history/panel-state.ts';
import {useSheet} from '../records/sheet-context.ts';

/** One at a time, so that the grid keeps its room. */
export const sidePanel = new Store<'coverage' | 'record' | null>(null);

type SidePanelProps = {label: string; title?: string; actions?: ReactNode; children: ReactNode};

export function SidePanel({label, title, actions, children}: SidePanelProps): ReactNode {
  const {view} = useSheet();
  const frame = useRef<HTMLElement>(null);
  useEffect(() => {
    historyPanel.set(null);
    return historyPanel.subscribe(() => sidePanel.set(null));
  }, []);
  function close(): void {
    sidePanel.set(null);
    const cursor = view.cursor.get();
    if (cursor) view.goTo(cursor.recordId);
  }
  useCommands([{label: 'Close the panel', group: 'Find', keys: ['escape'], inText: true, run: close}], {
    within: frame,
    priority: 2,
  });
  return (
    <aside ref={frame} className="beside stack" aria-label={label}>
      <div className="row">
        <h2 className="grow clip">{title ?? label}</h2>
        {actions}
        <Button look="quiet" aria-label="Close the panel" onClick={close}>
          <X size={16} />
        </Button>
      </div>
      {children}
    </aside>
  );
}
