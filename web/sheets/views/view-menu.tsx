import {Check, ChevronDown} from 'lucide-react';
import {type ReactNode, useState} from 'react';
import {saveView} from '../../../zero-schema/sheets/views/verbs.ts';
import {useSession} from '../../core/accounts/session.ts';
import {type Command, useCommands} from '../../core/commands/commands.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Menu, MenuItem, MenuLine} from '../../core/widgets/menu.tsx';
import {DuplicatesDialog} from '../duplicates/duplicates-dialog.tsx';
import {SortDialog} from '../filters/sort-dialog.tsx';
import {useSheet} from '../records/sheet-context.ts';
import {useViewState} from '../records/view-state.ts';
import {assigning} from '../team/assign-dialog.tsx';
import {SaveViewDialog} from './save-view-dialog.tsx';
import {sidePanel} from './side-panel.tsx';
import {useSavedViews} from './use-saved-views.ts';

const command = (label: string, run: () => unknown, disabled = false): Command => ({
  label,
  group: 'Find',
  run,
  disabled,
});

const itemsFor = (commands: Command[]): ReactNode =>
  commands
    .filter(({disabled}) => !disabled)
    .map(({label, run}) => (
      <MenuItem key={label} onSelect={run}>
        {label}
      </MenuItem>
    ));

export function ViewMenu(): ReactNode {
  const {readOnly} = useSheet();
  const {role} = useSession().identity;
  const [, update] = useViewState();
  const {act} = useVerbs();
  const {views, active, definition, isChanged, open} = useSavedViews();
  const [dialog, setDialog] = useState<'new' | 'edit' | 'sort' | 'duplicates'>();
  const close = (): void => setDialog(undefined);
  const isFixed = !active || (active.shared && role === 'viewer');
  const overwrite = () =>
    active &&
    act(saveView, {sheetId: active.sheetId, viewId: active.id, name: active.name, shared: active.shared, definition});

  const saving = [
    command('Save this view…', () => setDialog('new')),
    command('Save the changes to this view', overwrite, isFixed || !isChanged),
    command('Rename, share or delete this view…', () => setDialog('edit'), isFixed),
  ];
  const tools = [
    command('Sort…', () => setDialog('sort')),
    command('Coverage', () => sidePanel.set('coverage')),
    command('Find duplicates…', () => setDialog('duplicates')),
    command('Assign or split rows…', () => assigning.set('shown'), readOnly !== null),
  ];
  useCommands([...views.map(view => command(`Open the view: ${view.name}`, () => open(view))), ...saving, ...tools]);

  const trigger = (
    <Button className="view-button" look={active && 'active'} title={active?.name}>
      {active && <span className="unseen">View: </span>}
      <span className="clip">{active?.name ?? 'View'}</span>
      {isChanged && <span className="muted">edited</span>}
      <ChevronDown size={14} />
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        <MenuItem onSelect={() => update({viewId: null, filter: [], sort: []})}>All records</MenuItem>
        {views.map(view => (
          <MenuItem key={view.id} onSelect={() => open(view)}>
            <span className="grow clip view-name">{view.name}</span>
            <span className="muted">{view.shared ? 'shared' : 'personal'}</span>
            {view === active && <Check size={14} />}
          </MenuItem>
        ))}
        <MenuLine />
        {itemsFor(saving)}
        <MenuLine />
        {itemsFor(tools)}
      </Menu>
      {dialog === 'new' && <SaveViewDialog definition={definition} onClose={close} />}
      {dialog === 'edit' && active && (
        <SaveViewDialog existing={active} definition={active.definition} onClose={close} />
      )}
      {dialog === 'sort' && <SortDialog onClose={close} />}
      {dialog === 'duplicates' && <DuplicatesDialog onClose={close} />}
    </>
  );
}
