import {type ReactNode, useState} from 'react';
import {addLink} from '../../zero-schema/curation/verbs.ts';
import {isFilled} from '../../zero-schema/sheets/cell.ts';
import {useVerbs} from '../sync/use-verbs.ts';
import {Button} from '../ui/button.tsx';
import {Problem} from '../ui/field.tsx';
import {takeFocus} from '../ui/take-focus.ts';
import {useTask} from '../ui/use-task.ts';
import type {PackRow} from './pack-row.ts';
import {useRowActions} from './use-row-actions.ts';

export function OwnLink({at, onClose}: {at: PackRow; onClose(): void}): ReactNode {
  const {row, pack, binding} = at;
  const {call} = useVerbs();
  const {moveOn} = useRowActions();
  const {busy, problem, attempt} = useTask();
  const [url, setUrl] = useState('');
  // Fixed when the form opens, so that a colleague's value arriving meanwhile is not replaced unseen.
  const [replace] = useState(pack.shape === 'single' && isFilled(row.record, binding.target?.id));
  async function save(): Promise<void> {
    await call(addLink, {recordId: row.id, packKey: pack.key, url, replace});
    if (pack.shape === 'single') moveOn(at);
    else onClose();
  }
  return (
    <form
      className="stack tight"
      onSubmit={event => {
        event.preventDefault();
        void attempt(save);
      }}
    >
      <Problem>{problem}</Problem>
      <div className="row">
        <input
          ref={takeFocus}
          className="input grow"
          aria-label="My own link"
          placeholder={`Paste the address of its ${pack.noun}`}
          value={url}
          onChange={event => setUrl(event.target.value)}
          onKeyDown={event => event.key === 'Escape' && onClose()}
        />
        <Button type="submit" look="primary" hint="↵" disabled={busy}>
          {replace ? 'Replace' : 'Use this link'}
        </Button>
        <Button hint="Esc" onClick={onClose}>
          Cancel
        </Button>
      </div>
    </form>
  );
}
