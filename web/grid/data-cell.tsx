import type {CustomCellRendererProps} from 'ag-grid-react';
import type {ReactNode} from 'react';
import {shortUrl} from '../../zero-schema/links/url-key.ts';
import {parseWebsite} from '../../zero-schema/links/website.ts';
import type {Pack} from '../../zero-schema/packs/pack.ts';
import type {Column} from '../../zero-schema/schema.ts';
import {type CellSource, readCell} from '../../zero-schema/sheets/cell.ts';
import {useNameOf} from '../members/use-members.ts';
import {useRow} from '../sheet/sheet-context.ts';
import type {Line} from '../sheet/surface.ts';
import {Chip} from '../ui/chip.tsx';
import {OutsideLink} from '../ui/outside-link.tsx';
import {Ago} from '../ui/time.tsx';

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

export function DataCell({
  data,
  own,
  role,
}: CustomCellRendererProps<Line> & {own: Column; role: ColumnRole}): ReactNode {
  const row = useRow(data?.recordId);
  if (!row) return null;
  const {text, source} = readCell(row.record, own.id);
  if (source?.kind === 'no-data') return <NoDataMark source={source} noun={role.targetOf?.noun ?? 'data'} />;
  if (!text.trim()) return role.targetOf && <span className="muted">—</span>;

  const link = role.isWebsite || own.type === 'url' ? parseWebsite(text) : undefined;
  if (link?.kind === 'address' && !role.isWebsite) {
    return (
      <OutsideLink className="clip" url={link.url} tabIndex={-1}>
        {shortUrl(text)}
      </OutsideLink>
    );
  }
  return (
    <>
      {link?.kind === 'invalid' && (
        <Chip tone="red" title={`${link.why}. Type the right one here.`}>
          Not a web address
        </Chip>
      )}
      <span className="clip">{text}</span>
    </>
  );
}
