import {type ReactNode, useState} from 'react';
import {useLocation} from 'wouter';
import type {Sheet} from '../../../zero-schema/schema.ts';
import {archiveSheet, duplicateSheet, renameSheet, restoreSheet} from '../../../zero-schema/sheets/editing/verbs.ts';
import {useSession} from '../../core/accounts/session.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {Problem, TextField} from '../../core/widgets/field.tsx';
import {useTask} from '../../core/widgets/use-task.ts';
import {EraseSheet} from '../erasing/erase-dialog.tsx';
import type {MenuEntry} from '../grid/menus/command-items.tsx';

function RenameDialog({sheet, onClose}: {sheet: Sheet; onClose(): void}): ReactNode {
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const [name, setName] = useState(sheet.name);
  return (
    <Dialog title="Rename the sheet" width={400} onClose={onClose}>
      <form
        className="stack"
        onSubmit={event => {
          event.preventDefault();
          void attempt(() => call(renameSheet, {sheetId: sheet.id, name}).then(onClose));
        }}
      >
        <TextField label="Name" required value={name} onChange={event => setName(event.target.value)} />
        <Problem>{problem}</Problem>
        <div className="row end">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" look="primary" disabled={busy}>
            Rename
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

/** What can be done to a sheet as a whole, and the dialog that one of them opens. */
export function useSheetActions(sheet: Sheet): {entries: MenuEntry[]; dialog: ReactNode} {
  const {act} = useVerbs();
  const [, navigate] = useLocation();
  const [renaming, setRenaming] = useState(false);
  const [erasing, setErasing] = useState(false);
  const {role} = useSession().identity;
  const sheetId = sheet.id;
  const disabled = role === 'viewer' || sheet.status === 'importing';
  const isArchived = sheet.archivedAt !== null;

  async function duplicate(): Promise<void> {
    const copy = await act(duplicateSheet, {sheetId});
    if (copy) navigate(`/sheets/${copy.sheetId}`);
  }
  return {
    entries: [
      {label: 'Rename sheet…', disabled: disabled || isArchived, run: () => setRenaming(true)},
      {label: 'Duplicate sheet', disabled: disabled || sheet.kind !== 'list', run: duplicate},
      isArchived
        ? {label: 'Restore sheet', disabled, run: () => act(restoreSheet, {sheetId})}
        : {label: 'Archive sheet', disabled, run: () => act(archiveSheet, {sheetId})},
      ...(isArchived && role === 'owner' ? [{label: 'Erase sheet for good…', run: () => setErasing(true)}] : []),
    ],
    dialog: erasing ? (
      <EraseSheet sheet={sheet} onClose={() => setErasing(false)} />
    ) : (
      renaming && <RenameDialog sheet={sheet} onClose={() => setRenaming(false)} />
    ),
  };
}
