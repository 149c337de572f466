import {useWaiting} from '../../core/sync/use-waiting.ts';
import {Working} from '../../core/widgets/working.tsx';
import './export.css';
import {useQuery} from '@rocicorp/zero/react';
import {type ReactNode, useState} from 'react';
import {queries} from '../../../zero-schema/queries.ts';
import {DESTINATIONS, destinationOf} from '../../../zero-schema/sheets/export/format.ts';
import type {ExportDefinition} from '../../../zero-schema/sheets/export/request.ts';
import {deleteSavedExport, saveExport} from '../../../zero-schema/sheets/export/verbs.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {post, saveDownload} from '../../core/sync/api.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {Choice, Problem, SelectField} from '../../core/widgets/field.tsx';
import {useTask} from '../../core/widgets/use-task.ts';
import {useSheet} from '../records/sheet-context.ts';
import {useViewState} from '../records/view-state.ts';
import {type ChoicesProps, ColumnChoices} from './column-choices.tsx';
import {DESTINATION_WORDS} from './destinations.ts';
import {ExportSummary} from './export-summary.tsx';
import {RowChoices} from './row-choices.tsx';
import {useScreenColumns} from './screen-columns.ts';

function DestinationChoices({definition, onChange}: ChoicesProps): ReactNode {
  return (
    <fieldset>
      <legend>Where is the file going?</legend>
      <div className="export-destinations">
        {DESTINATION_WORDS.map(({destination, place, format, note}) => (
          <Choice
            key={destination}
            type="radio"
            name="destination"
            checked={destinationOf(definition) === destination}
            onChange={() => onChange(DESTINATIONS[destination])}
          >
            <strong>{place}</strong>
            <small>
              {format}. {note}
            </small>
          </Choice>
        ))}
      </div>
    </fieldset>
  );
}

function ExportDialog({onClose}: {onClose(): void}): ReactNode {
  const {sheet, columns, readOnly} = useSheet();
  const [{filter, sort}] = useViewState();
  const [savedExports] = useQuery(queries.exports.saved({sheetId: sheet.id}));
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const {share, wait} = useWaiting();
  const onScreen: ExportDefinition = {
    ...DESTINATIONS.spreadsheet,
    filter,
    sort: sort.filter(({columnId}) => columns.some(({id}) => id === columnId)),
    columnIds: useScreenColumns(),
  };
  const [definition, setDefinition] = useState(onScreen);
  const [savedId, setSavedId] = useState('');
  const [name, setName] = useState('');
  const [isWriting, setIsWriting] = useState(false);
  const saved = savedExports.find(({id}) => id === savedId);
  const change = (fields: Partial<ExportDefinition>): void => setDefinition({...definition, ...fields});

  function choose(id: string): void {
    const chosen = savedExports.find(each => each.id === id);
    setSavedId(id);
    setName(chosen?.name ?? '');
    setDefinition(chosen?.definition ?? onScreen);
  }
  async function save(): Promise<void> {
    setSavedId((await call(saveExport, {sheetId: sheet.id, name, definition})).profileId);
  }
  async function download(): Promise<void> {
    const body = {...definition, profileId: saved?.id};
    setIsWriting(true);
    await wait(waiting => post(`/sheets/${sheet.id}/export`, body, waiting).then(saveDownload)).finally(() =>
      setIsWriting(false),
    );
    onClose();
  }

  const noColumns = definition.columnIds?.length === 0;
  return (
    <Dialog title="Export" width={820} onClose={onClose}>
      {savedExports.length > 0 && (
        <SelectField
          label="Saved export"
          value={savedId}
          options={[
            {value: '', label: 'None: what is on screen'},
            ...savedExports.map(each => ({value: each.id, label: each.name})),
          ]}
          onChange={choose}
        />
      )}
      <DestinationChoices definition={definition} onChange={change} />
      <div className="export-parts">
        <RowChoices definition={definition} onChange={change} saved={saved} />
        {!definition.itemsOf && <ColumnChoices definition={definition} onChange={change} />}
      </div>
      {!definition.itemsOf && !noColumns && <ExportSummary definition={definition} savedId={saved?.id} />}
      <Problem>{problem}</Problem>
      {isWriting && <Working share={share}>Writing the file… Closing this stops it.</Working>}
      <div className="row">
        {readOnly === null && (
          <>
            <input
              className="input"
              aria-label="Name to save under"
              placeholder="Name to save under"
              value={name}
              onChange={event => setName(event.target.value)}
            />
            <Button disabled={busy || noColumns || !name.trim()} onClick={() => attempt(save)}>
              Save export
            </Button>
            {saved && (
              <Button
                look="quiet"
                onClick={() => attempt(() => call(deleteSavedExport, {profileId: savedId}).then(() => choose('')))}
              >
                Delete
              </Button>
            )}
          </>
        )}
        <span className="grow" />
        <Button look="primary" disabled={busy || noColumns} onClick={() => attempt(download)}>
          Download
        </Button>
      </div>
    </Dialog>
  );
}

export function ExportButton(): ReactNode {
  const [open, setOpen] = useState(false);
  useCommands([{label: 'Export', group: 'Sheet', keys: ['mod+e'], run: () => setOpen(true)}]);
  return (
    <>
      <Button onClick={() => setOpen(true)}>Export</Button>
      {open && <ExportDialog onClose={() => setOpen(false)} />}
    </>
  );
}
