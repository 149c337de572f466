import type {ReactNode} from 'react';
import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import type {Entry} from '../../../zero-schema/review/triage/items.ts';
import {DOUBTFUL} from '../../../zero-schema/review/triage/views.ts';
import type {TriageState} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {Chip, type Tone} from '../../core/widgets/chip.tsx';
import {ago} from '../../core/widgets/format.ts';
import {useReadingTime} from '../queue/articles.ts';
import {typeWords} from './category.ts';
import type {TriageList} from './use-triage-list.ts';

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

export function ItemWords({item, list}: {item: Entry; list: TriageList}): ReactNode {
  const copies = list.copies.get(item.id) ?? [];
  const facts = [
    item.publisher,
    item.publishedAt === null ? 'date unknown' : ago(item.publishedAt, Date.now()),
    useReadingTime(item.id),
    copies.length > 0 && counted(copies.length, 'copy', 'copies'),
    item.confidence <= DOUBTFUL ? item.reasons.at(-1) : item.contentType && typeWords(item.contentType),
    item.finding?.note && 'has a note',
  ];
  return (
    <button
      type="button"
      className="pulse-words"
      title={[item.title, ...copies.map(copy => `Also at ${shortUrl(copy.url)}`)].join('\n')}
      onClick={() => list.select(item.id)}
    >
      <strong className="clip">{item.title}</strong>
      <span className="muted clip">{facts.filter(Boolean).join(' · ')}</span>
    </button>
  );
}

/** The decision that stands or, on a pending item, the one that an earlier run made. */
export function DecisionChip({item: {finding, seenBefore}}: {item: Entry}): ReactNode {
  const nameOf = useNameOf();
  if (finding && finding.state !== 'pending') {
    const [words, tone] = LOOKS[finding.state];
    return (
      <Chip tone={tone} title={finding.reason ?? finding.bucket ?? undefined}>
        {words} · {finding.released ? 'since removed' : nameOf(finding.decidedBy)}
      </Chip>
    );
  }
  if (!seenBefore) return finding?.deferredAt ? <Chip tone="dashed">Later</Chip> : null;
  return (
    <Chip tone="dashed" title={[nameOf(seenBefore.by), seenBefore.reason].filter(Boolean).join(': ')}>
      Run {seenBefore.runNumber}: {LOOKS[seenBefore.state][0]}
    </Chip>
  );
}
