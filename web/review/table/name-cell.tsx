import type {ComponentProps, ReactNode} from 'react';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {DataCell} from '../../sheets/grid/data-cell.tsx';
import {useRow} from '../../sheets/records/sheet-context.ts';

/** A name behind a tile of its own colour, which helps the eye back to its row. */
export function NameCell(props: ComponentProps<typeof DataCell>): ReactNode {
  const row = useRow(props.data?.recordId);
  const name = row ? cellText(row.record, props.own.id).slice(0, 40) : '';
  const initial = /[\p{L}\p{N}]/u.exec(name)?.[0];
  const hue = [...name].reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 360, 0);
  return (
    <>
      {initial && (
        <span className="name-tile" aria-hidden data-initial={initial} style={{background: `oklch(50% 0.09 ${hue})`}} />
      )}
      <DataCell {...props} />
    </>
  );
}
