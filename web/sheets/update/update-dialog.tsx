import './update.css';
import {type ReactNode, useState} from 'react';
import {useCommands} from '../../core/commands/commands.ts';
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

export function UpdateButton(): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button disabled={useSheet().readOnly !== null} onClick={() => setOpen(true)}>
        Update from a file…
      </Button>
      {open && <UpdateDialog onClose={() => setOpen(false)} />}
    </>
  );
}

export function UpdateCommand(): ReactNode {
  const [open, setOpen] = useState(false);
  const disabled = useSheet().readOnly !== null;
  useCommands([
    {label: 'Update from a file (re-import)', group: 'Sheet', keys: ['mod+i'], disabled, run: () => setOpen(true)},
  ]);
  return open && <UpdateDialog onClose={() => setOpen(false)} />;
}
