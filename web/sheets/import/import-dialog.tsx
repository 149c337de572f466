import {type ReactNode, useState} from 'react';
import {useLocation} from 'wouter';
import {counted} from '../../../zero-schema/core/words.ts';
import {importSheet} from '../../../zero-schema/sheets/import/verbs.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {Problem, SelectField, TextField} from '../../core/widgets/field.tsx';
import {useTask} from '../../core/widgets/use-task.ts';
import type {Upload} from './drop-zone.tsx';
import {asOptions, FirstRows, ReadingNotes, ReadingOptions} from './reading-preview.tsx';
import {usePreview} from './use-preview.ts';
import {useRowsRead} from './use-rows-read.ts';

export function ImportDialog({upload, onClose}: {upload: Upload; onClose(): void}): ReactNode {
  const {uploadId} = upload;
  const [, navigate] = useLocation();
  const {call} = useVerbs();
  const task = useTask();
  const [name, setName] = useState(upload.name);
  const [options, setOptions] = useState(upload.options);
  const [chosen, setChosen] = useState<{nameColumn?: string; urlColumn?: string}>({});
  const {result: preview, problem, loading} = usePreview(uploadId, options);

  const nameColumn = chosen.nameColumn ?? preview?.nameColumn ?? '';
  const urlColumn = chosen.urlColumn ?? preview?.urlColumn ?? '';
  const columns = [{value: '', label: 'None'}, ...asOptions(preview?.columns ?? [])];
  const readable = preview && !problem;
  const isPartial = Boolean(readable && preview.partial);
  const rowsRead = useRowsRead(uploadId, loading || isPartial);
  const soFar = rowsRead > 0 ? `: ${counted(rowsRead, 'row')} so far` : '';
  const readsOn = isPartial ? `Reading the rest of the file${soFar}. You need not wait for it.` : undefined;
  const progress = loading ? `Reading the file${soFar}…` : readsOn;

  async function start(): Promise<void> {
    const identity = {nameColumn: nameColumn || null, urlColumn: urlColumn || null};
    const {sheetId} = await call(importSheet, {uploadId, name, options, ...identity, early: preview?.partial});
    // A long file's rows come first, since nothing can be filled until they are all in.
    navigate(`/sheets/${sheetId}${preview?.partial ? '' : '?fill'}`);
  }

  return (
    <Dialog title="Import a list" width={900} onClose={onClose}>
      <form
        className="stack"
        onSubmit={event => {
          event.preventDefault();
          void task.attempt(start);
        }}
      >
        <div className="reading-options">
          <TextField label="Sheet name" value={name} required onChange={event => setName(event.target.value)} />
          <SelectField
            label="Name column"
            value={nameColumn}
            options={columns}
            onChange={value => setChosen({...chosen, nameColumn: value})}
          />
          <SelectField
            label="Website column"
            value={urlColumn}
            options={columns}
            onChange={value => setChosen({...chosen, urlColumn: value})}
          />
          <ReadingOptions
            options={options}
            preview={preview}
            onChange={next => {
              setOptions(next);
              setChosen({});
            }}
          />
        </div>
        {readable && <FirstRows preview={preview} />}
        {readable && <ReadingNotes options={options} preview={preview} onChange={setOptions} />}
        <Problem>{problem ?? task.problem}</Problem>
        <div className="row">
          <span className="muted grow">{progress ?? 'Values stay text. Nothing is looked up yet.'}</span>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" look="primary" disabled={!readable || loading || task.busy}>
            {readable && !preview.partial ? `Import ${counted(preview.rowCount, 'record')}` : 'Import'}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
