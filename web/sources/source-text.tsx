import {type ReactNode, useEffect, useRef, useState} from 'react';
import {EXTRACT_KINDS, type ExtractKind} from '../../zero-schema/sources/model.ts';
import type {CheckedExtract} from '../../zero-schema/sources/output-verbs.ts';
import type {Source} from '../../zero-schema/sources/source.ts';
import {addExtract, readSourceText, removeExtract} from '../../zero-schema/sources/verbs.ts';
import {useRead} from '../core/sync/use-read.ts';
import {useVerbs} from '../core/sync/use-verbs.ts';
import {Button} from '../core/widgets/button.tsx';
import {Chip} from '../core/widgets/chip.tsx';
import {Problem} from '../core/widgets/field.tsx';
import {useTask} from '../core/widgets/use-task.ts';
import {useSheet} from '../sheets/records/sheet-context.ts';

const ATTRIBUTES: Record<ExtractKind, string[]> = {
  quote: ['page'],
  claim: ['confidence'],
  stat: ['metric', 'value', 'unit', 'year'],
  reference: [],
};

type FormProps = {recordId: string; text: string; setText(text: string): void};

function ExtractForm({recordId, text, setText}: FormProps): ReactNode {
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const [kind, setKind] = useState<ExtractKind>('quote');
  async function save(form: HTMLFormElement): Promise<void> {
    const given = [...new FormData(form)].filter(([, value]) => String(value).trim());
    await call(addExtract, {...Object.fromEntries(given), recordId, kind, text});
    setText('');
    for (const input of form.querySelectorAll('input')) input.value = '';
  }
  return (
    <form
      className="stack tight"
      onSubmit={event => {
        event.preventDefault();
        void attempt(() => save(event.currentTarget));
      }}
    >
      <textarea
        className="input"
        rows={2}
        aria-label="Extract"
        placeholder="Select words in the text, or paste them"
        value={text}
        onChange={event => setText(event.target.value)}
      />
      <div className="row wrap">
        <select
          className="input"
          aria-label="Kind of extract"
          value={kind}
          onChange={event => setKind(event.target.value as ExtractKind)}
        >
          {EXTRACT_KINDS.map(each => (
            <option key={each}>{each}</option>
          ))}
        </select>
        {ATTRIBUTES[kind].map(name => (
          <input key={name} name={name} className="input" size={name.length + 1} aria-label={name} placeholder={name} />
        ))}
        <Button type="submit" disabled={busy || !text.trim()}>
          Save {kind}
        </Button>
      </div>
      <Problem>{problem}</Problem>
    </form>
  );
}

function ExtractLine({recordId, extract}: {recordId: string; extract: CheckedExtract}): ReactNode {
  const {readOnly} = useSheet();
  const {act} = useVerbs();
  const {id, kind, text, found, changes, attributes} = extract;
  const details = Object.entries(attributes).flatMap(([name, value]) => (name === 'source' ? [] : `${name} ${value}`));
  return (
    <li className="stack extract">
      <div className="row wrap">
        <Chip>{kind}</Chip>
        {found === true && <Chip tone={changes ? 'grey' : 'green'}>{changes ? 'Altered' : 'In the text'}</Chip>}
        {found === false && <Chip tone="red">{changes ? 'Meaning may have changed' : 'Not in the text'}</Chip>}
        {kind === 'quote' && found === null && <Chip tone="dashed">No text to check</Chip>}
        <span className="muted grow">{details.join(', ')}</span>
        {readOnly === null && (
          <button type="button" className="link" onClick={() => act(removeExtract, {recordId, extract: id})}>
            Remove
          </button>
        )}
      </div>
      <p className="page-text">{text}</p>
      {changes && <p className="muted">{changes}</p>}
    </li>
  );
}

export function SourceText({source}: {source: Source}): ReactNode {
  const {readOnly} = useSheet();
  const {id: recordId, gate, fetched, ruling} = source;
  const {result, problem} = useRead(readSourceText, {recordId}, [gate.body, fetched?.at]);
  const [draft, setDraft] = useState('');
  const page = useRef<HTMLDivElement>(null);
  useEffect(() => {
    function takeSelection(): void {
      const selection = getSelection();
      const isInside = [selection?.anchorNode, selection?.focusNode].every(
        node => node && page.current?.contains(node),
      );
      if (isInside && selection?.toString().trim()) setDraft(selection.toString().trim());
    }
    document.addEventListener('selectionchange', takeSelection);
    return () => document.removeEventListener('selectionchange', takeSelection);
  }, []);
  const missing = gate.fetching
    ? 'Fetching the whole text…'
    : (fetched?.problem ?? 'The whole text is fetched when it joins the corpus.');
  return (
    <div className="source-text">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it */}
      <section className="stack tight" aria-label="Fetched text" tabIndex={0}>
        <div ref={page} className="page-text">
          {result?.text ?? ruling?.excerpt}
        </div>
        {result && !result.text && <p className="muted">{missing}</p>}
        <Problem>{problem}</Problem>
      </section>
      <div className="stack">
        {readOnly === null && <ExtractForm recordId={recordId} text={draft} setText={setDraft} />}
        <ul className="stack" aria-label="Extracts">
          {result?.extracts.map(extract => (
            <ExtractLine key={extract.id} recordId={recordId} extract={extract} />
          ))}
        </ul>
      </div>
    </div>
  );
}
