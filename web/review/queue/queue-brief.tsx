import {type ReactNode, useState} from 'react';
import {counted} from '../../../zero-schema/core/words.ts';
import {setBrief} from '../../../zero-schema/review/entity-pulse/verbs.ts';
import {type BriefEdit, rulesOut, withEdit} from '../../../zero-schema/review/queue/brief-edits.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {Problem} from '../../core/widgets/field.tsx';
import {useTask} from '../../core/widgets/use-task.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';

const MOST_OFFERED = 4;

function BriefDialog({start, onClose}: {start: string; onClose(): void}): ReactNode {
  const {sheet, bundle} = useSheet();
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const [text, setText] = useState(start);
  const save = (): Promise<void> => call(setBrief, {sheetId: sheet.id, bundleKey: bundle.key, text}).then(onClose);
  return (
    <Dialog title="Edit this sheet's brief" onClose={onClose}>
      <textarea
        className="input"
        aria-label="Brief"
        rows={5}
        value={text}
        onChange={event => setText(event.target.value)}
      />
      <p className="muted">Later fires are scored against it. Items already found keep their scores.</p>
      <Problem>{problem}</Problem>
      <div className="row end">
        <Button look="primary" disabled={busy} onClick={() => attempt(save)}>
          Save the brief
        </Button>
      </div>
    </Dialog>
  );
}

/** The brief, and what the reasons for discarding suggest adding to it. Nothing is added until somebody saves it. */
export function QueueBrief({brief, edits}: {brief: string; edits: readonly BriefEdit[]}): ReactNode {
  const canEdit = useSheet().readOnly === null;
  const [draft, setDraft] = useState<string | null>(null);
  const offered = canEdit ? edits.filter(({phrase}) => !rulesOut(brief, phrase)).slice(0, MOST_OFFERED) : [];
  return (
    <section className="stack tight queue-brief" aria-label="Brief">
      <p>
        <strong>Brief</strong> {brief || <span className="muted">None yet.</span>}{' '}
        {canEdit && (
          <button type="button" className="link" onClick={() => setDraft(brief)}>
            Edit
          </button>
        )}
      </p>
      {offered.length > 0 && (
        <p className="row wrap">
          <span className="muted">From your discards:</span>
          {offered.map(({phrase, count}) => (
            <button
              key={phrase}
              type="button"
              className="chip outline"
              title={`Add to the brief, after ${counted(count, 'discard')}`}
              onClick={() => setDraft(withEdit(brief, phrase))}
            >
              + Not: {phrase} · {count}
            </button>
          ))}
        </p>
      )}
      {draft !== null && <BriefDialog start={draft} onClose={() => setDraft(null)} />}
    </section>
  );
}
