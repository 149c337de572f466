import {type ReactNode, useRef, useState} from 'react';
import {useLocation} from 'wouter';
import {counted} from '../../zero-schema/core/words.ts';
import type {Sheet} from '../../zero-schema/schema.ts';
import {ENCODINGS} from '../../zero-schema/sheets/tables/reading.ts';
import type {Intake} from '../../zero-schema/sources/intake-verbs.ts';
import {createSamplePool, importSources, restorePool, sampleAnswer} from '../../zero-schema/sources/verbs.ts';
import {askServer} from '../core/sync/api.ts';
import {uploadFile} from '../core/sync/send-file.ts';
import {useVerbs} from '../core/sync/use-verbs.ts';
import {Button} from '../core/widgets/button.tsx';
import {Dialog} from '../core/widgets/dialog.tsx';
import {Choice, Problem, SelectField, TextField} from '../core/widgets/field.tsx';
import {tell} from '../core/widgets/toasts.tsx';
import {useTask} from '../core/widgets/use-task.ts';

/** Longer text goes as an upload, and not down the socket that carries everyone's edits. */
const LONG_TEXT = 100_000;

export const intakeWords = ({added, merged, flagged}: Intake): string =>
  [
    `${counted(added, 'source')} added`,
    merged && `${merged} already in the pool`,
    flagged && `${flagged} rejected before`,
  ]
    .filter(Boolean)
    .join(', ');

/** Adds to a pool or, without one, makes one. */
export function ImportDialog({pool, onClose}: {pool?: Sheet; onClose(): void}): ReactNode {
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const [, navigate] = useLocation();
  const picker = useRef<HTMLInputElement>(null);
  const [text, setText] = useState('');
  const [typedName, setName] = useState('');
  const [isSample, setSample] = useState(false);
  const [chosenEncoding, setEncoding] = useState('');
  const name = typedName.trim() || undefined;
  const place = {sheetId: pool?.id, name};

  function finish(intake: Intake): void {
    if (intake.added + intake.merged > 0) tell(`${intakeWords(intake)}.`);
    onClose();
    if (intake.sheetId !== pool?.id) navigate(`/sheets/${intake.sheetId}`);
  }
  async function takeFile(file: File, encoding = chosenEncoding || undefined): Promise<void> {
    const uploadId = await uploadFile(file);
    if (/\.zip$/i.test(file.name)) finish(await call(restorePool, {uploadId, name, sample: isSample}));
    else
      finish(
        await (isSample
          ? call(createSamplePool, {name, uploadId, encoding})
          : call(importSources, {...place, uploadId, encoding})),
      );
  }

  async function takeText(): Promise<void> {
    if (text.length > LONG_TEXT) await takeFile(new File(['\ufeff', text], 'Pasted list'), 'UTF-8');
    else finish(await (isSample ? call(createSamplePool, {name, text}) : call(importSources, {...place, text})));
  }

  async function fillWithSample(): Promise<void> {
    setText((await askServer(sampleAnswer, {})).text);
    setSample(true);
  }

  return (
    <Dialog title={pool ? 'Add sources' : 'New source pool'} width={680} onClose={onClose}>
      <p className="muted">
        Paste or drop a Perplexity answer (Markdown or JSON), any Markdown with links, a list of addresses or a CSV.
        Each citation is checked before you look at it. An exported zip is restored as a pool of its own.
      </p>
      <p className="muted">
        A new source is <strong>Internal</strong>: colleagues can use it, but exports and drafts for outsiders leave it
        out until you mark it Citable.
      </p>
      <textarea
        className="input"
        rows={12}
        aria-label="Answer or list"
        value={text}
        onChange={event => setText(event.target.value)}
        onDrop={event => {
          const [file] = event.dataTransfer.files;
          if (!file) return;
          event.preventDefault();
          void attempt(() => takeFile(file));
        }}
      />
      {!pool && (
        <>
          <TextField
            label="Name"
            placeholder="The answer’s question, if left empty"
            value={typedName}
            onChange={event => setName(event.target.value)}
          />
          <Choice checked={isSample} onChange={event => setSample(event.target.checked)}>
            Check and search on the sample web only, with no internet
          </Choice>
        </>
      )}
      <SelectField
        label="A file’s encoding"
        value={chosenEncoding}
        options={[{value: '', label: 'Guess'}, ...ENCODINGS]}
        onChange={setEncoding}
      />
      <Problem>{problem}</Problem>
      <div className="row">
        <Button disabled={busy} onClick={() => picker.current?.click()}>
          Choose a file
        </Button>
        {!pool && <Button onClick={() => attempt(fillWithSample)}>Use a sample answer</Button>}
        <span className="grow" />
        <Button
          look="primary"
          disabled={busy || (!text.trim() && (isSample || pool !== undefined))}
          onClick={() => attempt(takeText)}
        >
          {text.trim() || pool ? 'Import and check' : 'Start empty'}
        </Button>
      </div>
      <input
        ref={picker}
        type="file"
        hidden
        accept=".md,.markdown,.txt,.json,.csv,.tsv,.zip"
        onChange={({target}) => {
          const file = target.files?.[0];
          target.value = '';
          if (file) void attempt(() => takeFile(file));
        }}
      />
    </Dialog>
  );
}

export function NewPool(): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <section className="card padded row" aria-label="Source pools">
      <p className="grow">
        <strong>Check an AI’s sources.</strong>{' '}
        <span className="muted">See which citations are dead, gated or swapped, and rank the rest into a corpus.</span>
      </p>
      <Button onClick={() => setOpen(true)}>New source pool</Button>
      {open && <ImportDialog onClose={() => setOpen(false)} />}
    </section>
  );
}
