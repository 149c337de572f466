import {type ReactNode, useEffect, useRef} from 'react';
import {counted} from '../../../zero-schema/core/words.ts';
import {UPDATE_LABELS, type UpdateLabel} from '../../../zero-schema/review/updates/labels.ts';
import {type Passage, piecesOf} from '../../../zero-schema/review/updates/passages.ts';
import {Button, once} from '../../core/widgets/button.tsx';
import {Chip, type Tone} from '../../core/widgets/chip.tsx';
import {OutsideLink} from '../../core/widgets/outside-link.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {Note} from '../queue/note.tsx';
import type {Decisions} from '../triage/use-decisions.ts';
import type {Line} from './use-board.ts';
import {aboutWords, dayOrToday} from './words.ts';

const TONES: Partial<Record<UpdateLabel, Tone>> = {
  'open-call': 'green',
  'page-change': 'amber',
  'fact-change': 'amber',
  leadership: 'blue',
};
const PASSAGES_FOLDED = 2;

export const Sentence = ({passage}: {passage: Passage}): ReactNode => (
  <p className="update-passage">
    {piecesOf(passage).map(({text, mark}, at) => {
      const Mark = mark ? ({removed: 'del', added: 'ins'} as const)[mark] : 'span';
      return <Mark key={at}>{text}</Mark>;
    })}
  </p>
);

function Standing({line: {state, kind, deferredAt, firstSeenAt}, since}: {line: Line; since: number}): ReactNode {
  if (state === 'discarded') return <Chip>Discarded</Chip>;
  if (state === 'canonical' && kind === 'fact-change') return <Chip tone="green">✓ Cell updated</Chip>;
  if (state !== 'pending') return <Chip tone="green">✓ Kept</Chip>;
  if (deferredAt !== null) return <Chip tone="outline">Later</Chip>;
  return firstSeenAt < since && <Chip tone="dashed">Undecided since {dayOrToday(firstSeenAt)}</Chip>;
}

function Buttons({line: {state, fact}, decisions}: {line: Line; decisions: Decisions}): ReactNode {
  if (state !== 'pending') {
    return (
      <Button look="quiet" hint="U" onClick={once(decisions.reopen)}>
        Back to pending
      </Button>
    );
  }
  return (
    <>
      <Button look="primary" hint="A" onClick={once(() => decisions.accept(false))}>
        {fact?.after ? 'Update the cell' : 'Accept'}
      </Button>
      <Button hint="X" onClick={once(() => decisions.discard())}>
        Discard
      </Button>
    </>
  );
}

type Props = {line: Line; since: number; isCurrent: boolean; decisions: Decisions; onSelect(): void};

export function UpdateLine({line, since, isCurrent, decisions, onSelect}: Props): ReactNode {
  const {id, label, title, url, excerpt, passages, state, note, entry, kind} = line;
  const {readOnly} = useSheet();
  const element = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isCurrent) element.current?.scrollIntoView({block: 'nearest'});
  }, [isCurrent]);
  const shown = isCurrent ? passages : passages.slice(0, PASSAGES_FOLDED);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: J and K move along the list
    <li
      ref={element}
      className={`update ${state}`}
      data-item-id={id}
      aria-current={isCurrent}
      onClick={isCurrent ? undefined : onSelect}
    >
      <span>
        <Chip tone={TONES[label]}>{UPDATE_LABELS[label]}</Chip>
      </span>
      <div className="update-text">
        <OutsideLink className={TONES[label] ? 'update-title strong' : 'update-title'} url={url}>
          {title}
        </OutsideLink>
        <p className="muted update-about">{aboutWords(line)}</p>
        {shown.map((passage, at) => (
          <Sentence key={at} passage={passage} />
        ))}
        {shown.length < passages.length && (
          <p className="muted update-about">and {counted(passages.length - shown.length, 'more sentence')}</p>
        )}
        {isCurrent && kind !== 'page-change' && excerpt && (
          <p className="update-excerpt">{kind === 'story' ? excerpt : `“${excerpt}”`}</p>
        )}
        {isCurrent && entry ? <Note finding={entry.finding} /> : note && <p className="muted update-about">“{note}”</p>}
      </div>
      <div className="row">
        {isCurrent && readOnly === null && <Buttons line={line} decisions={decisions} />}
        <Standing line={line} since={since} />
      </div>
    </li>
  );
}
