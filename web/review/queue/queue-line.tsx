import {memo, type ReactNode} from 'react';
import type {Entry} from '../../../zero-schema/review/triage/items.ts';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {Chip} from '../../core/widgets/chip.tsx';
import {type PackRow, packRow} from '../../enrich/fires/pack-row.ts';
import {useRow, useSheet} from '../../sheets/records/sheet-context.ts';
import {DecisionChip, Scores, StoryWords} from '../triage/review-line.tsx';
import type {QueueEntry, Standing} from './use-stream.ts';

const SET_ASIDE: Partial<Record<Standing, string>> = {lost: 'With a colleague', settled: 'No longer needed'};

type LineProps = Pick<QueueEntry, 'item' | 'copies' | 'standing'> & {onSelect(id: string): void};

export function usePackRow(item: Entry | undefined): PackRow | undefined {
  const sheet = useSheet();
  const row = useRow(item?.recordId);
  const pack = sheet.packs.find(({key}) => key === item?.packKey);
  return row && pack && packRow(sheet, pack, row);
}

function Line({item, copies, standing, onSelect}: LineProps): ReactNode {
  const {sheet} = useSheet();
  const at = usePackRow(item);
  if (!item) return <span className="muted">Loading…</span>;
  const about = at && recordName(sheet, at.row.record);
  const setAside = SET_ASIDE[standing];
  return (
    <>
      <Scores item={item} />
      <StoryWords item={item} copies={copies} about={about} onSelect={() => onSelect(item.id)} />
      {setAside ? <Chip tone="amber">{setAside}</Chip> : at && <DecisionChip item={item} at={at} />}
    </>
  );
}

const mark = ({item, copies, standing}: LineProps): string =>
  JSON.stringify([
    item?.finding.itemId,
    item?.finding.eventId,
    item?.finding.state,
    item?.finding.deferredAt,
    item?.finding.note,
    copies,
    standing,
  ]);

/** A decision changes two lines, and the next item waits for all that are drawn. */
export const QueueLine = memo(Line, (before, after) => mark(before) === mark(after));
