import './update.css';
import {type ReactNode, useState} from 'react';
import type {Command} from '../../core/commands/commands.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {DropZone, type Upload} from '../import/drop-zone.tsx';
import {useSheet} from '../records/sheet-context.ts';
import {UpdateForm} from './update-form.tsx';

function UpdateDialog({onClose}: {onClose(): void}): ReactNode {
  const {sheet, columns} = useSheet();
  const [upload, setUpload] = useState<Upload>();
  return (
    <Dialog title="Update from a file" width={upload ? 980 : 620} onClose={onClose}>
      {upload ? (
        <UpdateForm sheetId={sheet.id} columns={columns} upload={upload} onClose={onClose} />
      ) : (
        <>
          <p className="muted">You see what would change first. Nothing is deleted, and what people decided stays.</p>
          <DropZone onUpload={setUpload} />
        </>
      )}
    </Dialog>
  );
}

/** The command that opens the dialog, which a source pool does not have, and the dialog while it is open. */
export function useUpdateAction(): {entries: Command[]; dialog: ReactNode} {
  const {sheet, readOnly} = useSheet();
  const [open, setOpen] = useState(false);
  const run = (): void => setOpen(true);
  const command = {label: 'Update from a file…', group: 'Sheet', keys: ['mod+i'], disabled: readOnly !== null, run};
  return {
    entries: sheet.kind === 'list' ? [command] : [],
    dialog: open && <UpdateDialog onClose={() => setOpen(false)} />,
  };
}

export function UpdateButton(): ReactNode {
  const {entries, dialog} = useUpdateAction();
  return (
    <>
      {entries.map(({label, disabled, run}) => (
        <Button key={label} disabled={disabled} onClick={() => run()}>
          {label}
        </Button>
      ))}
      {dialog}
    </>
  );
}
