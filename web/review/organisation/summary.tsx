import {useQuery} from '@rocicorp/zero/react';
import {type ReactNode, useEffect, useLayoutEffect, useRef} from 'react';
import {queries} from '../../../zero-schema/queries.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Problem} from '../../core/widgets/field.tsx';
import {useSelected} from '../../core/widgets/store.ts';
import {Ago} from '../../core/widgets/time.tsx';
import {saveDraft, saveSoon, setDraft, summaryDrafts} from './summary-drafts.ts';

/** A text field whose caret stays by the same words when a colleague's arrive. */
function SharedText({text, onType, onBlur}: {text: string; onType(text: string): void; onBlur(): void}): ReactNode {
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    const area = field.current;
    if (!area || area.value === text) return;
    const {value: old, selectionStart: caret} = area;
    const moved = text.startsWith(old.slice(0, caret)) ? caret : Math.max(0, caret + text.length - old.length);
    area.value = text;
    area.setSelectionRange(moved, moved);
  }, [text]);
  return (
    <textarea
      ref={field}
      className="input summary-text"
      aria-label="Your summary"
      placeholder="What should a colleague or a client know?"
      onChange={({target}) => onType(target.value)}
      onBlur={onBlur}
    />
  );
}

export function Summary({recordId, canWrite}: {recordId: string; canWrite: boolean}): ReactNode {
  const verbs = useVerbs();
  const nameOf = useNameOf();
  const [stored] = useQuery(queries.organisation.summary({recordId}));
  const draft = useSelected(summaryDrafts, drafts => drafts.get(recordId));
  const theirs = stored?.text ?? '';
  const text = draft?.text ?? theirs;
  const save = (): void => void saveDraft(verbs, recordId);
  // Back online, or back at this record, what could not be saved is tried again.
  useEffect(() => {
    if (canWrite) void saveDraft(verbs, recordId);
  }, [canWrite, verbs, recordId]);

  function type(typed: string): void {
    setDraft(recordId, {base: theirs, ...draft, text: typed});
    saveSoon(verbs, recordId);
  }
  function settle(chosen: string): void {
    setDraft(recordId, {base: theirs, text: chosen});
    save();
  }
  if (!canWrite && !text) return null;
  return (
    <section className="stack tight" aria-label="Summary">
      <div className="row">
        <h3 className="grow">Summary</h3>
        <span className="muted summary-state">
          {draft && (draft.problem ? 'Not saved' : 'Saving…')}
          {!draft && stored && (
            <>
              Saved by {nameOf(stored.writtenBy)}, <Ago time={stored.writtenAt} />
            </>
          )}
        </span>
      </div>
      {canWrite ? (
        <SharedText text={text} onType={type} onBlur={save} />
      ) : (
        <p style={{whiteSpace: 'pre-wrap'}}>{text}</p>
      )}
      {draft?.clashes ? (
        <div className="summary-clash stack tight" role="alert">
          <strong>{draft.problem} It now reads:</strong>
          <p>{theirs || '(nothing)'}</p>
          <div className="row wrap">
            <Button onClick={() => settle(`${theirs}\n\n${text}`.trim())}>Keep both</Button>
            <Button onClick={() => settle(text)}>Keep mine</Button>
            <Button onClick={() => setDraft(recordId, undefined)}>Keep theirs</Button>
          </div>
        </div>
      ) : (
        <Problem>{draft?.problem}</Problem>
      )}
    </section>
  );
}
