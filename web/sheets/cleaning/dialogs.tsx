import {lazy, type ReactNode, Suspense, useEffect} from 'react';
import {useCommands} from '../../core/commands/commands.ts';
import {Store, useStore} from '../../core/widgets/store.ts';
import {useSheet} from '../records/sheet-context.ts';
import {NotationDialog} from './notation-dialog.tsx';
import {TOOLS, type Tool} from './tools.ts';

const CleanDialog = lazy(async () => ({default: (await import('./clean-dialog.tsx')).CleanDialog}));

export const openDialog = new Store<{columnId?: string; tool: Tool | 'notation'} | null>(null);

const close = (): void => openDialog.set(null);

export function CleaningDialogs(): ReactNode {
  const {sheet, columns, view, readOnly} = useSheet();
  const open = useStore(openDialog);
  useEffect(() => close, []);
  useCommands(
    TOOLS.map(({tool, label}) => ({
      label: `${label}…`,
      group: 'Clean',
      keys: tool === 'replace' ? ['mod+h'] : undefined,
      disabled: readOnly !== null || sheet.kind !== 'list',
      run: () => openDialog.set({tool, columnId: view.cursor.get()?.columnId}),
    })),
  );
  const column = columns.find(({id}) => id === open?.columnId) ?? columns[0];
  if (!open || !column) return null;
  if (open.tool === 'notation') return <NotationDialog column={column} onClose={close} />;
  return (
    <Suspense>
      <CleanDialog firstColumn={column} firstTool={open.tool} onClose={close} />
    </Suspense>
  );
}
