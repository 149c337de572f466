import {type ReactNode, useState} from 'react';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import {
  previewReimport,
  previewUpload,
  type ReimportExample,
  type ReimportGroup,
  reimport,
} from '../../../zero-schema/sheets/import/verbs.ts';
import {columnNamed} from '../../../zero-schema/sheets/targets/binding.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {Choice, Problem, SelectField} from '../../core/widgets/field.tsx';
import {tell} from '../../core/widgets/toasts.tsx';
import {useTask} from '../../core/widgets/use-task.ts';
import {useSheet} from '../records/sheet-context.ts';
import {DropZone, type Upload} from './drop-zone.tsx';
import {ReadingOptions} from './reading-preview.tsx';

const GROUPS: Record<ReimportGroup, [label: string, meaning: string]> = {
  new: ['New', 'In the file only. They are added.'],
  changed: ['Changed', 'The file’s values are taken. A blank never erases.'],
  conflicting: ['Conflicting', 'Somebody typed or accepted another value here.'],
  missing: ['Missing', 'In the sheet only. They stay: nothing is deleted.'],
  skipped: ['Skipped', 'Their key does not point to one record.'],
};

const REIMPORT_GROUPS = Object.keys(GROUPS) as ReimportGroup[];

function Examples({examples}: {examples: ReimportExample[]}): ReactNode {
  const lines = examples.map((example, place) => ({...example, place}));
  const hasValues = examples.some(({column}) => column);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it
    <section className="card first-rows" style={{height: 200}} aria-label="Examples" tabIndex={0}>
      <table className="table">
        <thead>
          <tr>
            {(hasValues ? ['Key', 'Column', 'In the sheet', 'In the file'] : ['Key', 'Note']).map(header => (
              <th key={header}>{header}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {lines.map(({place, key, column, before, after, why}) => (
            <tr key={place}>
              <td>{key}</td>
              <td>{column ?? why}</td>
              {hasValues && <td>{before || '—'}</td>}
              {hasValues && <td>{after}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Comparison({upload: {uploadId, options: given}, onDone}: {upload: Upload; onDone(): void}): ReactNode {
  const {sheet, columns} = useSheet();
  const {call} = useVerbs();
  const task = useTask();
  const [options, setOptions] = useState(given);
  const [choices, setChoices] = useState({keyColumnId: '', overwrite: false, addColumns: true});
  const [asked, setAsked] = useState<ReimportGroup>();
  const file = useRead(previewUpload, {uploadId, options});
  const shared = file.result?.columns.flatMap(header => columnNamed(columns, header) ?? []) ?? [];
  const key = shared.find(({id}) => id === choices.keyColumnId) ?? shared[0];
  const args = key && !file.problem ? {sheetId: sheet.id, uploadId, options, ...choices, keyColumnId: key.id} : null;
  const {result: preview, problem, loading} = useRead(previewReimport, args);
  const group = asked ?? REIMPORT_GROUPS.find(each => preview?.groups[each].rows) ?? 'new';
  const noKey = file.result && !key && 'None of the file’s headers is a column of this sheet, so there is no key.';

  async function apply(): Promise<void> {
    if (!args) return;
    tell(`Re-imported: ${counted((await call(reimport, args)).rows, 'record')} added or changed. Undo takes it back.`);
    onDone();
  }

  return (
    <>
      <div className="reading-options">
        <ReadingOptions options={options} preview={file.result} onChange={setOptions} />
        <SelectField
          label="Key column, compared exactly"
          value={key?.id ?? ''}
          options={[...new Set(shared)].map(({id, name}) => ({value: id, label: name}))}
          onChange={keyColumnId => setChoices({...choices, keyColumnId})}
        />
      </div>
      {file.result?.warnings.map(warning => (
        <p key={warning} style={{color: 'var(--amber)'}}>
          {warning}
        </p>
      ))}
      {args && preview && (
        <>
          <div className="row">
            <fieldset className="segments" aria-label="Rows to show">
              {REIMPORT_GROUPS.map(each => (
                <button key={each} type="button" aria-pressed={each === group} onClick={() => setAsked(each)}>
                  {GROUPS[each][0]} {figure(preview.groups[each].rows)}
                </button>
              ))}
            </fieldset>
            <span className="muted">{GROUPS[group][1]}</span>
          </div>
          <Examples examples={preview.groups[group].examples} />
          <Choice
            checked={choices.overwrite}
            onChange={event => setChoices({...choices, overwrite: event.target.checked})}
          >
            Let the file replace values that people typed or accepted
          </Choice>
          {preview.newColumns.length > 0 && (
            <Choice
              checked={choices.addColumns}
              onChange={event => setChoices({...choices, addColumns: event.target.checked})}
            >
              Add the file’s new columns: {preview.newColumns.join(', ')}
            </Choice>
          )}
        </>
      )}
      <Problem>{file.problem ?? (noKey || problem) ?? task.problem}</Problem>
      <div className="row">
        <span className="muted grow">
          {loading || file.loading ? 'Comparing…' : args && preview && `${counted(preview.unchanged, 'row')} unchanged`}
        </span>
        <Button
          look="primary"
          disabled={!args || loading || problem !== null || task.busy}
          onClick={() => task.attempt(apply)}
        >
          Update the sheet
        </Button>
      </div>
    </>
  );
}

function ReimportDialog({onClose}: {onClose(): void}): ReactNode {
  const [upload, setUpload] = useState<Upload>();
  return (
    <Dialog title="Update from a file" width={860} onClose={onClose}>
      {upload ? <Comparison upload={upload} onDone={onClose} /> : <DropZone onUpload={setUpload} />}
    </Dialog>
  );
}

export function Reimport(): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button disabled={useSheet().readOnly !== null} onClick={() => setOpen(true)}>
        Update from a file…
      </Button>
      {open && <ReimportDialog onClose={() => setOpen(false)} />}
    </>
  );
}

export function ReimportCommand(): ReactNode {
  const [open, setOpen] = useState(false);
  const disabled = useSheet().readOnly !== null;
  useCommands([
    {label: 'Update from a file (re-import)', group: 'Sheet', keys: ['mod+i'], disabled, run: () => setOpen(true)},
  ]);
  return open && <ReimportDialog onClose={() => setOpen(false)} />;
}
