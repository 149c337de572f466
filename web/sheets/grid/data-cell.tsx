import type {CustomCellRendererProps} from 'ag-grid-react';
import type {ReactNode} from 'react';
import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {parseWebsite} from '../../../zero-schema/core/links/website.ts';
import type {Column} from '../../../zero-schema/schema.ts';
import {fieldOf} from '../../../zero-schema/sheets/fields/fields.ts';
import {doubtAbout} from '../../../zero-schema/sheets/fields/values.ts';
import {type CellSource, readCell} from '../../../zero-schema/sheets/records/cell.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {bindPack} from '../../../zero-schema/sheets/targets/binding.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {staleSitesOf} from '../../../zero-schema/sheets/targets/stale.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Chip} from '../../core/widgets/chip.tsx';
import {dateTime} from '../../core/widgets/format.ts';
import {Ago} from '../../core/widgets/time.tsx';
import {historyPanel} from '../history/panel-state.ts';
import {sourceWords} from '../history/source-words.ts';
import type {Line} from '../records/open-sheet.ts';
import {useRow, useSheet} from '../records/sheet-context.ts';
import {CELL_TYPES} from './types/cell-types.ts';

/** What a column is to the active pack. */
export type ColumnRole = {isName?: boolean; isWebsite?: boolean; targetOf?: Pack};

function NoDataMark({source, noun}: {source: CellSource; noun: string}): ReactNode {
  const tried = source.tried?.length ? `Tried: ${source.tried.join(', ')}` : 'No connector had been tried';
  return (
    <span className="muted clip" title={tried}>
      No {noun} · {useNameOf()(source.by)}, <Ago time={source.at} />
    </span>
  );
}

function SourceMark({source}: {source: CellSource}): ReactNode {
  const words = `${sourceWords(source, useNameOf())}, ${dateTime(source.at)}. Click for its history and receipt.`;
  return (
    <button
      type="button"
      className="source-mark"
      tabIndex={-1}
      aria-hidden
      title={words}
      onClick={() => historyPanel.set('cell')}
    />
  );
}

export function RuleMark({rule}: {rule: string}): ReactNode {
  const words = `Accepted by rule, and not yet checked: ${rule}`;
  return <span className="rule-mark" role="img" aria-label={words} title={words} />;
}

export function StaleMark({sites}: {sites: readonly string[]}): ReactNode {
  return (
    <Chip tone="amber" title={`Taken from ${sites.map(shortUrl).join(' and ')}, before the website was corrected`}>
      Stale
    </Chip>
  );
}

export function DataCell({
  data,
  own,
  role,
}: CustomCellRendererProps<Line> & {own: Column; role: ColumnRole}): ReactNode {
  const {readOnly, sheet, columns} = useSheet();
  const {act} = useVerbs();
  const row = useRow(data?.recordId);
  if (!row) return null;
  const {text, source} = readCell(row.record, own.id);
  if (source?.kind === 'no-data') return <NoDataMark source={source} noun={role.targetOf?.noun ?? 'data'} />;
  if (!text.trim() && own.type !== 'checkbox') return role.targetOf && <span className="muted">—</span>;

  // The website says what a record is, so it reads as text, and a click on it never leaves the sheet.
  const type = role.isWebsite ? (parseWebsite(text).kind === 'invalid' ? 'url' : 'text') : own.type;
  const {Display} = CELL_TYPES[type];
  const save = (next: string): unknown => act(setCell, {recordId: row.id, columnId: own.id, text: next});
  const pack = role.targetOf;
  const state = pack && row.states[pack.key];
  const oldSites = state?.takenFrom && pack ? staleSitesOf(state, row.record, bindPack(pack, sheet, columns)) : [];
  const doubt = pack && doubtAbout(fieldOf(pack), text);
  return (
    <>
      {doubt && (
        <Chip tone="amber" title={doubt}>
          Other site?
        </Chip>
      )}
      {oldSites.length > 0 && <StaleMark sites={oldSites} />}
      <Display text={text} column={own} save={readOnly ? undefined : save} />
      {source?.rule ? <RuleMark rule={source.rule} /> : source?.kind === 'accepted' && <SourceMark source={source} />}
    </>
  );
}
