import {type ReactNode, useEffect, useState} from 'react';
import {counted} from '../../../zero-schema/core/words.ts';
import {
  KNOWN_REGISTERS,
  nameForFile,
  type RegisterPreview,
  type RegisterSummary,
} from '../../../zero-schema/enrich/registers/register.ts';
import {loadRegister, previewRegister} from '../../../zero-schema/enrich/registers/verbs.ts';
import {ENCODINGS} from '../../../zero-schema/sheets/tables/reading.ts';
import {askServer} from '../../core/sync/api.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {Problem, TextField} from '../../core/widgets/field.tsx';
import {useTask} from '../../core/widgets/use-task.ts';
import {ColumnRoles} from './column-roles.tsx';
import {uploadFiles} from './upload.ts';

/** With `replaces`, the files are that register's new edition. */
export type Chosen = {files: File[]; replaces?: RegisterSummary};

type LoadDialogProps = Chosen & {onStarted(): void; onClose(): void};

function ConfirmColumns(
  props: LoadDialogProps & {fileIds: string[]; preview: RegisterPreview; encoding?: string},
): ReactNode {
  const {files, replaces, fileIds, preview, encoding, onStarted, onClose} = props;
  const [roles, setRoles] = useState(preview.roles);
  const [name, setName] = useState(nameForFile(files[0]?.name ?? '', preview.known));
  const [edition, setEdition] = useState(new Date().toISOString().slice(0, 10));
  const {busy, problem, attempt} = useTask();
  const lacks = !roles.id?.length ? 'the ID' : !roles.name?.length ? 'the name' : null;
  const load = (): Promise<void> =>
    attempt(async () => {
      await askServer(loadRegister, {
        fileIds,
        roles,
        edition,
        encoding,
        ...(replaces ? {registerId: replaces.id} : {name}),
      });
      onStarted();
    });
  return (
    <form
      className="stack"
      onSubmit={event => {
        event.preventDefault();
        void load();
      }}
    >
      <p className="muted">
        {files.length > 1 ? counted(files.length, 'file') : files[0]?.name}.{' '}
        {preview.known
          ? `Recognised: ${KNOWN_REGISTERS[preview.known].name}. Its codes will be shown in words.`
          : 'Check what each column holds.'}
        {replaces && ' Matches are kept, and what has changed for them will appear in What’s new.'}
      </p>
      <div className="row fields">
        {!replaces && (
          <TextField
            label="Name"
            required
            maxLength={100}
            value={name}
            onChange={({target}) => setName(target.value)}
          />
        )}
        <TextField
          label="Edition"
          required
          maxLength={100}
          value={edition}
          onChange={({target}) => setEdition(target.value)}
        />
      </div>
      <ColumnRoles preview={preview} roles={roles} onChange={setRoles} />
      <Problem>{problem}</Problem>
      <div className="row end">
        {lacks && <span className="muted grow">Choose the column that holds {lacks}.</span>}
        <Button onClick={onClose}>Cancel</Button>
        <Button look="primary" type="submit" autoFocus disabled={busy || lacks !== null}>
          Load
        </Button>
      </div>
    </form>
  );
}

export function LoadDialog(props: LoadDialogProps): ReactNode {
  const {files, replaces, onClose} = props;
  const [sent, setSent] = useState<{percent: number; fileIds?: string[]; problem?: string}>({percent: 0});
  useEffect(() => {
    const stop = new AbortController();
    uploadFiles(files, stop.signal, percent => setSent({percent})).then(
      fileIds => setSent({percent: 100, fileIds}),
      (error: Error) => stop.signal.aborted || setSent({percent: 0, problem: error.message}),
    );
    return () => stop.abort();
  }, [files]);
  const {percent, fileIds = []} = sent;
  const [encoding, setEncoding] = useState<string>();
  const read = useRead(previewRegister, fileIds[0] ? {fileId: fileIds[0], registerId: replaces?.id, encoding} : null);
  const problem = sent.problem ?? read.problem;
  return (
    <Dialog title={replaces ? `New edition of ${replaces.name}` : 'Load a register'} width={820} onClose={onClose}>
      <Problem>{problem}</Problem>
      {read.result && (
        <ConfirmColumns
          key={read.result.columns.join()}
          {...props}
          fileIds={fileIds}
          preview={read.result}
          encoding={encoding}
        />
      )}
      {fileIds.length > 0 && (
        <label className="row muted">
          If accents look wrong, choose the encoding
          <select
            className="input"
            value={encoding ?? ''}
            onChange={({target}) => setEncoding(target.value || undefined)}
          >
            {[{value: '', label: 'Guess'}, ...ENCODINGS].map(({value, label}) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        </label>
      )}
      {!read.result && !problem && (
        <div className="row">
          <progress className="grow" aria-label="Upload" max={100} value={percent} />
          <span className="muted">{percent < 100 ? `Uploading, ${percent}%` : 'Reading the first rows…'}</span>
        </div>
      )}
    </Dialog>
  );
}
