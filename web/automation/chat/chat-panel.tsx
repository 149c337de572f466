import './chat.css';
import {useQuery} from '@rocicorp/zero/react';
import {MessageSquare, X} from 'lucide-react';
import {type ReactNode, useEffect, useEffectEvent, useRef, useState} from 'react';
import {GRID_SHOW} from '../../../zero-schema/automation/chat/grid-change.ts';
import {SLASH_COMMANDS} from '../../../zero-schema/automation/chat/slash.ts';
import {cancelChat, sendChat} from '../../../zero-schema/automation/chat/verbs.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {queries} from '../../../zero-schema/queries.ts';
import type {RowOf} from '../../../zero-schema/schema.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Store, useStore} from '../../core/widgets/store.ts';
import {paletteFallback} from '../../sheets/palette/palette-state.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useViewState} from '../../sheets/records/view-state.ts';
import {ChatCard} from './chat-card.tsx';
import {ChatSetup} from './chat-setup.tsx';
import {FollowAnswer, GridCard} from './grid-card.tsx';
import {useSuggestions} from './use-suggestions.ts';

const chatOpen = new Store(false);
const toggle = (): void => chatOpen.set(!chatOpen.get());

export function ChatButton(): ReactNode {
  const open = useStore(chatOpen);
  return (
    <Button
      look={open ? 'active' : undefined}
      aria-label="Chat"
      title="Chat (Ctrl J)"
      aria-pressed={open}
      onClick={toggle}
    >
      <MessageSquare size={15} />
    </Button>
  );
}

type Say = (text: string) => Promise<unknown>;

function Composer({say, lastCard}: {say: Say; lastCard?: RowOf<'chatCards'>}): ReactNode {
  const {readOnly} = useSheet();
  const [draft, setDraft] = useState('');
  const field = useRef<HTMLTextAreaElement>(null);
  const suggestions = useSuggestions(lastCard);
  useEffect(() => field.current?.focus(), []);
  const matching = /^\/\S*$/.test(draft) ? SLASH_COMMANDS.filter(({name}) => `/${name}`.startsWith(draft)) : [];

  async function send(): Promise<void> {
    if (!draft.trim()) return;
    setDraft('');
    // A message that was refused comes back, so that it need not be typed again.
    if (!(await say(draft))) setDraft(typedSince => typedSince || draft);
  }

  if (readOnly) return <p className="muted chat-form">{readOnly}</p>;
  return (
    <div className="stack tight chat-form">
      {matching.map(({name, takes, does}) => (
        <p key={name} className="clip">
          <code>
            /{name} {takes && `[${takes}]`}
          </code>{' '}
          <span className="muted">{does}</span>
        </p>
      ))}
      <fieldset className="row wrap" aria-label="Suggested next">
        {suggestions.map(line => (
          <button key={line} type="button" className="chip outline" onClick={() => say(line)}>
            {line}
          </button>
        ))}
      </fieldset>
      <textarea
        ref={field}
        className="input"
        rows={2}
        aria-label="Message"
        placeholder="Ask, or type / for commands. Enter sends."
        value={draft}
        onChange={event => setDraft(event.target.value)}
        onKeyDown={event => {
          if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          void send();
        }}
      />
    </div>
  );
}

function Thread({say}: {say: Say}): ReactNode {
  const {sheet} = useSheet();
  const [turns] = useQuery(queries.chat.turns({sheetId: sheet.id}));
  const {act} = useVerbs();
  const [settingUp, setSettingUp] = useState(false);
  return (
    <aside className="chat" aria-label="Chat">
      <div className="bar">
        <h2 className="grow">Chat</h2>
        <Button look="quiet" onClick={() => setSettingUp(true)}>
          Skills
        </Button>
        <Button look="quiet" aria-label="Close chat" onClick={toggle}>
          <X size={15} />
        </Button>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it */}
      <div className="chat-turns" role="log" aria-label="Messages" tabIndex={0}>
        {turns.map(({id, said, status, reply, cards, modelId, skills, credits, place}) => (
          <div key={id} className="stack tight">
            <p className="chat-said">{said}</p>
            {status === 'thinking' && (
              <p className="row">
                <span className="muted">Working…</span>
                <Button onClick={() => act(cancelChat, {turnId: id})}>Cancel</Button>
              </p>
            )}
            {status === 'cancelled' && <p className="muted">Cancelled. Nothing was changed.</p>}
            {reply && <p className={`page-text ${status === 'failed' ? 'problem' : ''}`}>{reply}</p>}
            {cards.map(card =>
              card.verb === GRID_SHOW && card.state === 'done' ? (
                <GridCard key={card.id} change={card.args} before={place} />
              ) : (
                <ChatCard key={card.id} card={card} />
              ),
            )}
            {(modelId || credits > 0) && (
              <small className="muted">
                {[modelId, credits > 0 && counted(credits, 'credit'), ...skills.map(name => `skill: ${name}`)]
                  .filter(Boolean)
                  .join(' · ')}
              </small>
            )}
          </div>
        ))}
        {turns.length === 0 && (
          <p className="muted">
            Ask about this sheet, or say what to do. Whatever a model would change waits for your click. Slash commands
            work without a model.
          </p>
        )}
      </div>
      <Composer say={say} lastCard={turns[0]?.cards.at(-1)} />
      {settingUp && <ChatSetup onClose={() => setSettingUp(false)} />}
    </aside>
  );
}

export function ChatPanel(): ReactNode {
  const {sheet, bundle, view} = useSheet();
  const [{filter, sort}] = useViewState();
  const {act} = useVerbs();
  const isOpen = useStore(chatOpen);
  const [awaited, setAwaited] = useState<string[]>([]);
  const say: Say = async text => {
    const place = {bundleKey: bundle.key, filter, sort, recordId: view.current()?.id};
    const sent = await act(sendChat, {sheetId: sheet.id, text, place});
    if (sent) setAwaited(ids => [...ids, sent.turnId]);
    return sent;
  };
  const ask = useEffectEvent((text: string) => {
    chatOpen.set(true);
    return say(text);
  });
  useEffect(() => {
    paletteFallback.set({label: text => `Ask in chat: ${text}`, run: text => ask(text)});
    return () => paletteFallback.set(null);
  }, []);
  useCommands([{label: 'Open or close chat', group: 'Sheet', keys: ['mod+j'], inText: true, run: toggle}]);
  return (
    <>
      {awaited.map(id => (
        <FollowAnswer key={id} turnId={id} onEnd={() => setAwaited(ids => ids.filter(other => other !== id))} />
      ))}
      {isOpen && <Thread say={say} />}
    </>
  );
}
