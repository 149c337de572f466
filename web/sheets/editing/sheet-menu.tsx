import {ChevronDown} from 'lucide-react';
import type {ReactNode} from 'react';
import {restoreSheet} from '../../../zero-schema/sheets/editing/verbs.ts';
import {useSession} from '../../core/accounts/session.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Menu} from '../../core/widgets/menu.tsx';
import {CommandItems} from '../grid/menus/command-items.tsx';
import {historyPanel} from '../history/panel-state.ts';
import {useUndoCommands} from '../history/undo-keys.ts';
import {useSheet} from '../records/sheet-context.ts';
import {useScreenEntries} from '../records/sheet-tabs.tsx';
import {useUpdateAction} from '../update/update-dialog.tsx';
import {useSheetActions} from './sheet-actions.tsx';

const PANELS = [
  {label: 'Activity', run: () => historyPanel.set('activity')},
  {label: 'Archived records and deleted columns', run: () => historyPanel.set('archive')},
];

export function SheetMenu(): ReactNode {
  const {entries, dialog} = useSheetActions(useSheet().sheet);
  const undoing = useUndoCommands();
  const screens = useScreenEntries();
  const updating = useUpdateAction();
  useCommands([
    ...undoing,
    ...updating.entries,
    ...[...screens, ...PANELS, ...entries].map(entry => ({...entry, group: 'Sheet'})),
  ]);
  const trigger = (
    <Button look="quiet" aria-label="Sheet menu" style={{marginInline: -6, padding: 4}}>
      <ChevronDown size={14} />
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        <CommandItems groups={[undoing, screens, updating.entries, PANELS, entries]} choose={run => run()} />
      </Menu>
      {dialog}
      {updating.dialog}
    </>
  );
}

export function ArchivedBanner(): ReactNode {
  const {sheet} = useSheet();
  const {act} = useVerbs();
  const mayRestore = useSession().identity.role !== 'viewer';
  if (sheet.archivedAt === null) return null;
  return (
    <div className="banner warn" role="status">
      <span className="grow">This sheet is archived. You can read and export it, but not change it.</span>
      {mayRestore && <Button onClick={() => act(restoreSheet, {sheetId: sheet.id})}>Restore sheet</Button>}
    </div>
  );
}
