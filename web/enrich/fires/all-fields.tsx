import type {ReactNode} from 'react';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import type {Row} from '../../sheets/records/row-store.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {Pairs} from './request-text.tsx';

export function AllFields({row}: {row: Row}): ReactNode {
  const {columns} = useSheet();
  return (
    <div className="page-text">
      <Pairs pairs={columns.map(({id, name}) => [name, cellText(row.record, id) || '—'])} />
    </div>
  );
}
