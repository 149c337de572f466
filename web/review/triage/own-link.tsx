import {type ReactNode, useState} from 'react';
import {addLink} from '../../../zero-schema/review/triage/verbs.ts';
import {fieldOf} from '../../../zero-schema/sheets/fields/fields.ts';
import {doubtAbout} from '../../../zero-schema/sheets/fields/values.ts';
import {isFilled} from '../../../zero-schema/sheets/records/cell.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Problem} from '../../core/widgets/field.tsx';
import {takeFocus} from '../../core/widgets/take-focus.ts';
import {useTask} from '../../core/widgets/use-task.ts';
import type {PackRow} from '../../enrich/fires/pack-row.ts';
import {useRowActions} from '../../enrich/fires/use-row-actions.ts';

export function OwnLink({at, onClose}: {at: PackRow; onClose(): void}): ReactNode {
  const {row, pack, binding} = at;
  const {call} = useVerbs();
  const {moveOn} = useRowActions();
  const {busy, problem, attempt} = useTask();
  const [url, setUrl] = useState('');
  // Fixed when the form opens, so that a colleague's value arriving meanwhile is not replaced unseen.
  const [replace] = useState(pack.shape === 'single' && isFilled(row.record, binding.target?.id));
  const doubt = doubtAbout(fieldOf(pack), url);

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
      <Problem>{problem ?? doubt}</Problem>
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
          {doubt ? 'Use it anyway' : replace ? 'Replace' : 'Use this link'}
        </Button>
        <Button hint="Esc" onClick={onClose}>
          Cancel
        </Button>
      </div>
    </form>
  );
}
