import type {ReactNode} from 'react';
import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import type {Entry} from '../../../zero-schema/review/triage/items.ts';
import {DOUBTFUL} from '../../../zero-schema/review/triage/views.ts';
import type {TriageState} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {Chip, type Tone} from '../../core/widgets/chip.tsx';
import {ago} from '../../core/widgets/format.ts';
import type {PackRow} from '../../enrich/fires/pack-row.ts';
import {useOthersItems} from '../../sheets/team/presence.ts';
import {typeWords} from '../entity-pulse/category.ts';
import {useReadingTime} from '../queue/articles.ts';
import {isStaleAccept} from './use-entries.ts';

const LOOKS: Record<TriageState, [words: string, tone: Tone]> = {
  pending: ['Pending', 'blue'],
  canonical: ['✓ Canonical', 'green'],
  context: ['+ Context', 'outline'],
  discarded: ['✕ Discarded', 'grey'],
};

export function Scores({item: {confidence, reasons, relevance, relevanceReasons}}: {item: Entry}): ReactNode {
  return (
    <>
      <Chip
        tone={confidence > DOUBTFUL ? 'green' : 'grey'}
        title={`Is it the right organisation? ${reasons.join('; ')}`}
      >
        Conf {confidence}
      </Chip>
      <Chip
        tone={(relevance ?? 0) > DOUBTFUL ? 'blue' : 'grey'}
        title={`Does it fit the brief? ${relevance === null ? 'There was none.' : relevanceReasons.join('; ')}`}
      >
        Rel {relevance ?? '–'}
      </Chip>
    </>
  );
}

type WordsProps = {title: ReactNode; facts: unknown[]; hover?: string; onSelect(): void};

export function LineWords({title, facts, hover, onSelect}: WordsProps): ReactNode {
  return (
    <button type="button" className="review-words" title={hover} onClick={onSelect}>
      <strong className="clip">{title}</strong>
      <span className="muted clip">{facts.filter(Boolean).join(' · ')}</span>
    </button>
  );
}

type StoryProps = {item: Entry; copies: readonly string[]; about?: string; onSelect(): void};

export function StoryWords({item, copies, about, onSelect}: StoryProps): ReactNode {
  const facts = [
    about,
    item.publisher ?? shortUrl(item.url).split('/')[0],
    item.publishedAt === null ? 'date unknown' : ago(item.publishedAt, Date.now()),
    useReadingTime(item.id),
    copies.length > 0 && counted(copies.length, 'copy', 'copies'),
    item.confidence <= DOUBTFUL ? item.reasons.at(-1) : item.contentType && typeWords(item.contentType),
    item.finding.note && 'has a note',
  ];
  const hover = [item.title, ...copies.map(url => `Also at ${shortUrl(url)}`)].join('\n');
  return <LineWords title={item.title || shortUrl(item.url)} facts={facts} hover={hover} onSelect={onSelect} />;
}

/** The decision that stands, or else who is reading the item or that it was put off. */
export function DecisionChip({item, at}: {item: Entry & {isRemoved?: boolean}; at: PackRow}): ReactNode {
  const nameOf = useNameOf();
  const reader = useOthersItems().get(item.id);
  const {state, reason, bucket, rule, decidedBy, deferredAt} = item.finding;
  if (state === 'pending') {
    if (reader) return <Chip tone="amber">{nameOf(reader)} is here</Chip>;
    return deferredAt !== null && <Chip tone="dashed">Later</Chip>;
  }
  if (isStaleAccept(item, at)) return <Chip tone="amber">From the old website</Chip>;
  const [words, tone] = LOOKS[state];
  return (
    <Chip tone={tone} title={reason ?? bucket ?? undefined}>
      {state === 'canonical' && (at.pack.shape === 'single' || item.value) ? '✓ Accepted' : words} ·{' '}
      {item.isRemoved ? 'since removed' : rule ? 'by rule' : nameOf(decidedBy)}
    </Chip>
  );
}
