import {type ReactNode, useEffect, useEffectEvent, useRef, useState} from 'react';
import {setNote} from '../../../zero-schema/review/triage/verbs.ts';
import type {Finding} from '../../../zero-schema/schema.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';

const PAUSE_MS = 700;

/** Saves after a pause in typing, and on leaving. Enter or Escape hands the keys back. */
export function Note({finding}: {finding: Finding}): ReactNode {
  const {readOnly} = useSheet();
  const {act} = useVerbs();
  const [draft, setDraft] = useState<string | null>(null);
  const unsent = useRef<string | null>(null);
  const cameFrom = useRef<EventTarget | null>(null);

  async function save(): Promise<void> {
    const note = unsent.current;
    if (note === null) return;
    unsent.current = null;
    // A note that was refused stays in the field.
    const isSaved = (await act(setNote, {itemId: finding.id, note})) !== undefined;
    if (isSaved) setDraft(now => (now === note ? null : now));
  }
  const flush = useEffectEvent(save);
  useEffect(() => {
    if (draft === null) return;
    const timer = setTimeout(() => flush(), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft]);
  useEffect(() => () => void flush(), []);

  const field = useRef<HTMLInputElement>(null);
  useCommands([{label: 'Write a note', group: 'Review queue', keys: ['w'], run: () => field.current?.focus()}], {
    priority: 1,
  });
  const isLocked = readOnly !== null;
  if (isLocked && !finding.note && draft === null) return null;
  return (
    <input
      ref={field}
      className="input reader-note"
      aria-label="Note"
      placeholder="Add a note"
      readOnly={isLocked}
      value={draft ?? finding.note ?? ''}
      onChange={({target}) => {
        unsent.current = target.value;
        setDraft(target.value);
      }}
      onFocus={event => {
        cameFrom.current = event.relatedTarget;
      }}
      onBlur={save}
      onKeyDown={event => {
        if ((event.key !== 'Enter' && event.key !== 'Escape') || event.nativeEvent.isComposing) return;
        event.stopPropagation();
        event.currentTarget.blur();
        if (cameFrom.current instanceof HTMLElement) cameFrom.current.focus();
      }}
    />
  );
}
