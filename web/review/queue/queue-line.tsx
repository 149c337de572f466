import {memo, type ReactNode} from 'react';
import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {isEveryColumn} from '../../../zero-schema/review/queue/reviewable.ts';
import {canonicalValue, type Entry, valueWords} from '../../../zero-schema/review/triage/items.ts';
import {fieldOf} from '../../../zero-schema/sheets/fields/fields.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {Chip, scoreTone} from '../../core/widgets/chip.tsx';
import {type PackRow, packRow} from '../../enrich/fires/pack-row.ts';
import {useRow, useSheet} from '../../sheets/records/sheet-context.ts';
import {DecisionChip, LineWords, Scores, StoryWords} from '../triage/review-line.tsx';
import type {QueueEntry, Standing} from './use-stream.ts';

const SET_ASIDE: Partial<Record<Standing, string>> = {lost: 'With a colleague', settled: 'No longer needed'};

type LineProps = Pick<QueueEntry, 'id' | 'item' | 'copies' | 'standing'> & {onSelect(id: string): void};

export function usePackRow(item: Entry | undefined): PackRow | undefined {
  const sheet = useSheet();
  const row = useRow(item?.recordId);
  const pack = sheet.packs.find(({key}) => key === item?.packKey);
  return row && pack && packRow(sheet, pack, row);
}

/** Stories are read. Anything else is a value for a cell, and is judged by its evidence. */
export const isStoryPack = (pack: Pack): boolean => pack.shape === 'list' && fieldOf(pack).holds === 'link';

export const columnNameOf = ({pack, binding}: PackRow): string => binding.target?.name ?? pack.name;

/** The heading of an organisation's lines. */
export function OrganisationLine({recordId}: {recordId: string}): ReactNode {
  const {sheet} = useSheet();
  const record = useRow(recordId)?.record;
  return (
    record && (
      <h3 className="clip queue-organisation">
        {recordName(sheet, record)} <span className="muted">{shortUrl(cellText(record, sheet.websiteColumnId))}</span>
      </h3>
    )
  );
}

function Line({id, item, copies, standing, onSelect}: LineProps): ReactNode {
  const {sheet, bundle} = useSheet();
  const at = usePackRow(item);
  if (!item) return <LineWords title="Loading…" facts={[]} onSelect={() => onSelect(id)} />;
  const about = at && (isEveryColumn(bundle) ? columnNameOf(at) : recordName(sheet, at.row.record));
  const setAside = SET_ASIDE[standing];
  return (
    <>
      {at && !isStoryPack(at.pack) ? (
        <>
          <Chip tone={scoreTone(item.confidence)} title="Confidence, from 0 to 100">
            {item.confidence}
          </Chip>
          <LineWords
            title={valueWords(item) ?? (item.title || shortUrl(canonicalValue(item)))}
            facts={[about, !item.value && shortUrl(item.url), ...item.reasons]}
            onSelect={() => onSelect(item.id)}
          />
        </>
      ) : (
        <>
          <Scores item={item} />
          <StoryWords item={item} copies={copies} about={about} onSelect={() => onSelect(item.id)} />
        </>
      )}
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
