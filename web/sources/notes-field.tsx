import {type ReactNode, useState} from 'react';
import {useSheet} from '../sheets/records/sheet-context.ts';

/** Saves on leaving. Until somebody types in it, it follows what colleagues save. */
export function NotesField({
  label,
  text,
  onSave,
}: {
  label: string;
  text: string;
  onSave(text: string): unknown;
}): ReactNode {
  const {readOnly} = useSheet();
  const [typed, setTyped] = useState<string>();
  function save(): void {
    if (typed !== undefined && typed !== text) onSave(typed);
    setTyped(undefined);
  }
  return (
    <label className="field">
      <span>{label}</span>
      <textarea
        className="input"
        rows={2}
        readOnly={readOnly !== null}
        value={typed ?? text}
        onChange={event => setTyped(event.target.value)}
        onBlur={save}
      />
    </label>
  );
}
