import {memo, type ReactNode, useEffect, useRef} from 'react';
import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {Chip, scoreTone} from '../../core/widgets/chip.tsx';
import {ago} from '../../core/widgets/format.ts';
import {useRow, useSheet} from '../../sheets/records/sheet-context.ts';
import {useOthersItems} from '../../sheets/team/presence.ts';
import {useReadingTime} from './articles.ts';
import type {Entry} from './use-stream.ts';

const DECIDED = {canonical: '✓ Canonical', context: '+ Context', discarded: '✕ Discarded'};
const SET_ASIDE = {later: 'Later', lost: 'With a colleague', settled: 'No longer needed'};

function StandingChip({id, standing, item}: Pick<Entry, 'id' | 'item' | 'standing'>): ReactNode {
  const nameOf = useNameOf();
  const colleague = useOthersItems().get(id);
  const finding = item?.finding;
  const isOneValue = useSheet().packs.find(({key}) => key === item?.packKey)?.shape === 'single';
  if (finding && finding.state !== 'pending') {
    return (
      <Chip tone={finding.state === 'discarded' ? 'grey' : 'green'} title={finding.reason ?? undefined}>
        {isOneValue && finding.state === 'canonical' ? '✓ Accepted' : DECIDED[finding.state]} ·{' '}
        {nameOf(finding.decidedBy)}
      </Chip>
    );
  }
  if (colleague) return <Chip tone="amber">{nameOf(colleague)} is reading</Chip>;
  return standing !== 'waiting' && standing !== 'decided' && <Chip tone="amber">{SET_ASIDE[standing]}</Chip>;
}

type LineProps = Pick<Entry, 'id' | 'item' | 'standing'> & {isCurrent: boolean; onSelect(id: string): void};

/** A decision changes two lines of some forty, and the next item waits for all that are drawn. */
export const QueueLine = memo(function QueueLine({id, item, standing, isCurrent, onSelect}: LineProps): ReactNode {
  const {sheet} = useSheet();
  const row = useRow(item?.recordId);
  const minutes = useReadingTime(id);
  const line = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isCurrent) line.current?.scrollIntoView({block: 'nearest'});
  }, [isCurrent]);
  const facts = item && [
    row && recordName(sheet, row.record),
    item.publisher ?? shortUrl(item.url).split('/')[0],
    item.publishedAt && ago(item.publishedAt, Date.now()),
    minutes,
    item.copies.length > 0 && counted(item.copies.length, 'copy', 'copies'),
  ];
  return (
    <li ref={line} className={`queue-line ${standing}`} aria-current={isCurrent} data-item-id={id}>
      {item && (
        <Chip tone={scoreTone(item.confidence)} title="Confidence that this is the right organisation">
          Conf {item.confidence}
        </Chip>
      )}
      {typeof item?.relevance === 'number' && (
        <Chip tone={item.relevance >= 50 ? 'blue' : 'grey'} title="Relevance to the brief">
          Rel {item.relevance}
        </Chip>
      )}
      <button type="button" className="queue-words" onClick={() => onSelect(id)}>
        <strong className="clip">{item ? item.title || shortUrl(item.url) : 'Loading…'}</strong>
        <span className="muted clip">{facts?.filter(Boolean).join(' · ')}</span>
      </button>
      <StandingChip id={id} item={item} standing={standing} />
    </li>
  );
});
