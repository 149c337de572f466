import type {CustomCellRendererProps} from 'ag-grid-react';
import type {ReactNode} from 'react';
import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {parseWebsite} from '../../../zero-schema/core/links/website.ts';
import {obstacleTo} from '../../../zero-schema/enrich/fires/chain.ts';
import {cellText, hasNoData} from '../../../zero-schema/sheets/records/cell.ts';
import {failureAmong} from '../../../zero-schema/sheets/targets/cell-status.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {staleSitesOf} from '../../../zero-schema/sheets/targets/stale.ts';
import {OutsideLink} from '../../core/widgets/outside-link.tsx';
import {type ChipLook, chipLook} from '../../enrich/fires/chip-words.ts';
import {type PackRow, packRow} from '../../enrich/fires/pack-row.ts';
import {RuleMark, StaleMark} from '../../sheets/grid/data-cell.tsx';
import type {Line} from '../../sheets/records/open-sheet.ts';
import {useRow, useSheet} from '../../sheets/records/sheet-context.ts';
import {useCoverage} from '../../sheets/records/use-count.ts';
import {awaitsReview, isFiring, isWanted, platformsOf, STATUS_COLUMN, useFireRow} from './profile-row.ts';

/** How the search for one platform stands. A failure is named even when another connector found nothing. */
export function platformLook(at: PackRow): ChipLook | undefined {
  const chips = Object.values(at.state.chips).filter(chip => chip.status !== 'cancelled');
  if (chips.length === 0) return undefined;
  if (isFiring(at)) return {words: 'Looking…', tone: 'blue'};
  // What was tried on the old website says nothing of the new one.
  if (at.stale) return undefined;
  if (awaitsReview(at)) return {words: 'To review', tone: 'blue'};
  const failed = failureAmong(chips);
  if (failed) return chipLook(failed, 0);
  return {words: at.state.counts.discarded > 0 ? 'Discarded' : 'Nothing', tone: 'grey'};
}

export function FilledCount({columnId}: {columnId: string}): ReactNode {
  return useCoverage(columnId).words;
}

export function ProfileCell({data, pack}: CustomCellRendererProps<Line> & {pack: Pack}): ReactNode {
  const sheet = useSheet();
  const row = useRow(data?.recordId);
  if (!row) return null;
  const at = packRow(sheet, pack, row);
  const text = cellText(row.record, at.binding.target?.id).trim();
  const link = parseWebsite(text);
  const oldSites = staleSitesOf(at.state, row.record, at.binding);
  const rule = row.record.sources[at.binding.target?.id ?? '']?.rule;
  if (link.kind === 'address') {
    return (
      <>
        {oldSites.length > 0 && <StaleMark sites={oldSites} />}
        <OutsideLink className="clip" url={link.url} title={text} tabIndex={-1}>
          {shortUrl(link.url).split('/').at(-1)}
        </OutsideLink>
        {rule && <RuleMark rule={rule} />}
      </>
    );
  }
  if (text) return <span className="clip">{text}</span>;
  if (hasNoData(row.record, at.binding.target?.id)) return <span className="muted">Has none</span>;
  const look = platformLook(at);
  if (!look) return <span className="muted">—</span>;
  function open(): void {
    sheet.view.open.set({recordId: at.row.id, packKey: pack.key});
    sheet.view.goTo(at.row.id, STATUS_COLUMN);
  }
  return (
    <button type="button" className={`chip ${look.tone}`} tabIndex={-1} onClick={open}>
      {look.words}
    </button>
  );
}

function rowLook(platforms: PackRow[]): ChipLook | undefined {
  const wanted = platforms.filter(isWanted);
  const toReview = platforms.filter(awaitsReview).length;
  if (platforms.some(isFiring)) return {words: 'Looking…', tone: 'blue'};
  if (toReview > 0) return {words: `${toReview} to review`, tone: 'blue'};
  if (wanted.length === 0) return {words: '✓ Settled', tone: 'green'};
  if (wanted.every(at => at.stale || at.state.runId === null)) return undefined;
  return (
    wanted.map(platformLook).find(look => look?.tone === 'red') ?? {words: `${wanted.length} missing`, tone: 'grey'}
  );
}

export function RowStatusCell({data}: CustomCellRendererProps<Line>): ReactNode {
  const sheet = useSheet();
  const fireRow = useFireRow();
  const row = useRow(data?.recordId);
  if (!row) return null;
  const {open} = sheet.view;
  const platforms = platformsOf(sheet, row);
  const fired = rowLook(platforms);
  const first = platforms.find(isWanted);
  const step = first && !first.next ? first.pack.steps[0] : undefined;
  const obstacle = first && step && obstacleTo(first.pack, step, first.subject, sheet.setup);
  const idle: ChipLook = platforms.some(at => at.stale)
    ? {words: 'Stale · fire', tone: 'amber'}
    : {words: 'Fire row', tone: 'outline'};
  const look = fired ?? (obstacle ? {words: obstacle.chip, tone: 'dashed'} : idle);
  const toggle = (): void =>
    open.set(
      open.get()?.recordId === row.id ? null : {recordId: row.id, packKey: platforms.find(awaitsReview)?.pack.key},
    );
  return (
    <button type="button" className={`chip ${look.tone}`} tabIndex={-1} onClick={fired ? toggle : () => fireRow(row)}>
      {look.words}
    </button>
  );
}
