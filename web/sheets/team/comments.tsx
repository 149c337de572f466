import {useQuery} from '@rocicorp/zero/react';
import {type ReactNode, useEffect, useRef, useState} from 'react';
import {flushSync} from 'react-dom';
import {queries} from '../../../zero-schema/queries.ts';
import {mentionBeingTyped, mentionedIn} from '../../../zero-schema/sheets/team/mentions.ts';
import {addComment, deleteComment} from '../../../zero-schema/sheets/team/verbs.ts';
import {Avatar} from '../../core/accounts/avatar.tsx';
import {useSession} from '../../core/accounts/session.ts';
import {useMembers, useNameOf} from '../../core/accounts/use-members.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Store, useStore} from '../../core/widgets/store.ts';
import {Ago} from '../../core/widgets/time.tsx';
import {useSheet} from '../records/sheet-context.ts';

/** Set to put the focus in the comment field. */
export const wantsToComment = new Store(false);

const MOST_OFFERED = 6;

/** Unsent comments by record id, so that moving the cursor loses none. */
const drafts = new Map<string, string>();

function CommentForm({recordId}: {recordId: string}): ReactNode {
  const {act} = useVerbs();
  const field = useRef<HTMLTextAreaElement>(null);
  const [text, setText] = useState(drafts.get(recordId) ?? '');
  const {userId} = useSession().identity;
  const colleagues = useMembers().filter(({id, removedAt}) => id !== userId && removedAt === null);
  const [caret, setCaret] = useState(0);
  const typed = mentionBeingTyped(text.slice(0, caret), colleagues);
  const told = mentionedIn(text, colleagues);
  const wanted = useStore(wantsToComment);
  useEffect(() => {
    if (wanted) field.current?.focus();
    wantsToComment.set(false);
  }, [wanted]);
  function write(draft: string): void {
    drafts.set(recordId, draft);
    setText(draft);
  }
  function complete(name: string): void {
    const head = `${text.slice(0, typed?.start)}@${name} `;
    flushSync(() => write(head + text.slice(caret)));
    field.current?.focus();
    field.current?.setSelectionRange(head.length, head.length);
    setCaret(head.length);
  }
  async function send(): Promise<void> {
    if (!text.trim()) return;
    write('');
    if (!(await act(addComment, {recordId, text}))) write(text + (drafts.get(recordId) ?? ''));
  }
  return (
    <>
      <textarea
        ref={field}
        className="input"
        rows={3}
        aria-label="Your comment"
        placeholder="Add a comment. @name tells a colleague."
        value={text}
        onChange={({target}) => {
          write(target.value);
          setCaret(target.selectionStart);
        }}
        onSelect={event => setCaret(event.currentTarget.selectionStart)}
        onKeyDown={event => {
          if (event.key === 'Tab' && !event.shiftKey && typed?.matches[0]) {
            event.preventDefault();
            return complete(typed.matches[0].name);
          }
          if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          void send();
        }}
      />
      {typed && (
        <fieldset className="row wrap" aria-label="Colleagues to name">
          {typed.matches.slice(0, MOST_OFFERED).map(({id, name}, place) => (
            <Button key={id} hint={place === 0 ? 'Tab' : undefined} onClick={() => complete(name)}>
              {name}
            </Button>
          ))}
        </fieldset>
      )}
      <div className="row end">
        {told.length > 0 && <span className="muted grow clip">Tells {told.map(({name}) => name).join(', ')}</span>}
        <Button look="primary" hint="Enter" disabled={!text.trim()} onClick={send}>
          Comment
        </Button>
      </div>
    </>
  );
}

export function Comments({recordId}: {recordId: string}): ReactNode {
  const {readOnly} = useSheet();
  const {userId, role} = useSession().identity;
  const {act} = useVerbs();
  const nameOf = useNameOf();
  const [comments, result] = useQuery(queries.team.comments({recordId}));
  return (
    <section className="stack tight">
      <h3>Comments</h3>
      {comments.length === 0 && <p className="muted">{result.type === 'complete' ? 'None yet.' : 'Loading…'}</p>}
      <ul className="stack">
        {comments.map(({id, authorId, text, createdAt}) => (
          <li key={id} className="row comment">
            {authorId && <Avatar userId={authorId} />}
            <div className="grow">
              <div className="row">
                <strong className="clip">{nameOf(authorId)}</strong>
                <span className="muted grow">
                  <Ago time={createdAt} />
                </span>
                {readOnly === null && (authorId === userId || role === 'owner') && (
                  <button type="button" className="link" onClick={() => act(deleteComment, {commentId: id})}>
                    Delete
                  </button>
                )}
              </div>
              <p>{text}</p>
            </div>
          </li>
        ))}
      </ul>
      {readOnly === null && <CommentForm recordId={recordId} />}
    </section>
  );
}
