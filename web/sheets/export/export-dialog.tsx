import {useQuery} from '@rocicorp/zero/react';
import {type ReactNode, useMemo, useState} from 'react';
import {counted} from '../../../zero-schema/core/words.ts';
import {queries} from '../../../zero-schema/queries.ts';
import type {ExportDefinition} from '../../../zero-schema/sheets/export/request.ts';
import {deleteExportProfile, saveExportProfile} from '../../../zero-schema/sheets/export/verbs.ts';
import {compileFilter} from '../../../zero-schema/sheets/filters/evaluate.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {post, saveDownload} from '../../core/sync/api.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {Choice, Problem, SelectField} from '../../core/widgets/field.tsx';
import {useStore} from '../../core/widgets/store.ts';
import {Ago} from '../../core/widgets/time.tsx';
import {useTask} from '../../core/widgets/use-task.ts';
import {useCount, useSheet} from '../records/sheet-context.ts';
import {useViewState} from '../records/view-state.ts';
import {ColumnChoices} from './column-choices.tsx';

const FORMATS = [
  {value: 'safe', label: 'CSV, safe to open in a spreadsheet'},
  {value: 'exact', label: 'CSV, exact, for a CRM'},
  {value: 'xlsx', label: 'XLSX'},
] as const;

function ExportDialog({onClose}: {onClose(): void}): ReactNode {
  const open = useSheet();
  const {sheet, store, bundle, readOnly} = open;
  const [{filter: onScreen}] = useViewState();
  const [profiles] = useQuery(queries.exports.profiles({sheetId: sheet.id}));
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const plain: ExportDefinition = {filter: onScreen, style: 'safe'};
  const [definition, setDefinition] = useState(plain);
  const [profileId, setProfileId] = useState('');
  const [name, setName] = useState('');
  const profile = profiles.find(({id}) => id === profileId);
  const filter = profile?.definition.filter.length ? profile.definition.filter : onScreen;
  const matching = useCount(useMemo(() => compileFilter(filter, open), [filter, open]));
  const total = useStore(store.size);
  const change = (fields: Partial<ExportDefinition>): void => setDefinition({...definition, ...fields});

  function choose(id: string): void {
    const chosen = profiles.find(each => each.id === id);
    setProfileId(id);
    setName(chosen?.name ?? '');
    setDefinition(chosen?.definition ?? plain);
  }
  async function save(): Promise<void> {
    setProfileId((await call(saveExportProfile, {sheetId: sheet.id, name, definition})).profileId);
  }
  async function download(): Promise<void> {
    await saveDownload(await post(`/sheets/${sheet.id}/export`, {...definition, profileId: profile?.id}));
    onClose();
  }

  const filtered = definition.filter.length > 0;
  const noColumns = definition.columnIds?.length === 0;
  return (
    <Dialog title="Export" width={600} onClose={onClose}>
      <div className="row">
        <div className="grow">
          <SelectField
            label="Profile"
            value={profileId}
            options={[{value: '', label: 'None'}, ...profiles.map(each => ({value: each.id, label: each.name}))]}
            onChange={choose}
          />
        </div>
        <div className="grow">
          <SelectField
            label="Format"
            value={definition.format === 'xlsx' ? 'xlsx' : definition.style}
            options={FORMATS}
            onChange={value => change(value === 'xlsx' ? {format: 'xlsx'} : {format: 'csv', style: value})}
          />
        </div>
      </div>
      <fieldset className="stack tight">
        <legend>Rows</legend>
        <Choice type="radio" name="rows" checked={!filtered} onChange={() => change({filter: []})}>
          All {counted(total, 'record')}
        </Choice>
        <Choice
          type="radio"
          name="rows"
          checked={filtered}
          disabled={filter.length === 0}
          onChange={() => change({filter})}
        >
          The {counted(matching, 'record')} in {filter === onScreen ? 'the' : 'this profile’s'} filter
        </Choice>
        <Choice
          checked={definition.changedOnly ?? false}
          disabled={!profile || definition.itemsOf !== undefined}
          onChange={event => change({changedOnly: event.target.checked})}
        >
          Only rows changed since the last export{' '}
          <span className="muted">
            (
            {profile?.lastExportedAt ? (
              <Ago time={profile.lastExportedAt} />
            ) : profile ? (
              'none yet'
            ) : (
              'needs a saved profile'
            )}
            )
          </span>
        </Choice>
        {sheet.kind === 'list' && (
          <Choice
            checked={definition.itemsOf !== undefined}
            onChange={event => change({itemsOf: event.target.checked ? bundle.key : undefined, changedOnly: false})}
          >
            One row for each item found, with its state, source, date, reviewer and note
          </Choice>
        )}
      </fieldset>
      {!definition.itemsOf && <ColumnChoices definition={definition} onChange={change} />}
      <Problem>{problem}</Problem>
      <div className="row">
        {readOnly === null && (
          <>
            <input
              className="input"
              aria-label="Profile name"
              placeholder="Profile name"
              value={name}
              onChange={event => setName(event.target.value)}
            />
            <Button disabled={busy || noColumns || !name.trim()} onClick={() => attempt(save)}>
              Save profile
            </Button>
            {profile && (
              <Button
                look="quiet"
                onClick={() => attempt(() => call(deleteExportProfile, {profileId}).then(() => choose('')))}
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
