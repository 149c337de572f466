import type {ReactNode} from 'react';
import type {Column} from '../../../zero-schema/schema.ts';
import type {UploadPreview} from '../../../zero-schema/sheets/import/verbs.ts';
import {type MappedHeader, NEW_COLUMN, SKIPPED_COLUMN} from '../../../zero-schema/sheets/update/preview.ts';
import {Lines, Text} from './parts.tsx';

const WHY: Record<NonNullable<MappedHeader['why']>, string> = {
  remembered: 'As last time',
  renamed: 'The column was renamed',
  deleted: 'Its column was deleted',
};

/** What a glance at the names would not tell. */
export function mappingWords(mapping: readonly MappedHeader[], columns: readonly Column[]): string {
  const going = (to: string): string[] => mapping.flatMap(each => (each.to === to ? each.header : []));
  const moved = mapping.flatMap(({header, to}) => {
    const name = columns.find(({id}) => id === to)?.name;
    return name && name !== header ? `${header} goes into ${name}.` : [];
  });
  const listed = (lead: string, headers: string[]): string[] =>
    headers.length > 0 ? [`${lead}: ${headers.join(', ')}.`] : [];
  const parts = [...listed('New', going(NEW_COLUMN)), ...listed('Left out', going(SKIPPED_COLUMN)), ...moved];
  return parts.join(' ') || 'Every header has a column of the same name.';
}

export type MappingLinesProps = {
  mapping: readonly MappedHeader[];
  columns: readonly Column[];
  file?: UploadPreview;
  onChange(header: string, to: string): void;
};

export function MappingLines({mapping, columns, file, onChange}: MappingLinesProps): ReactNode {
  const firstValue = (header: string): string | undefined =>
    file?.firstRows.map(row => row[file.columns.indexOf(header)]).find(Boolean);
  return (
    <Lines label="Columns" headers={[['In the file'], ['For example'], ['Goes into'], ['Note']]}>
      {mapping.map(({header, to, why}) => (
        <tr key={header}>
          <Text>{header}</Text>
          <Text look="muted">{firstValue(header)}</Text>
          <td>
            <select
              className="input"
              aria-label={`Column for ${header}`}
              value={to}
              onChange={({target}) => onChange(header, target.value)}
            >
              {columns.map(({id, name}) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
              <option value={NEW_COLUMN}>+ New column</option>
              <option value={SKIPPED_COLUMN}>Leave out</option>
            </select>
          </td>
          <td className="clip muted">{why && WHY[why]}</td>
        </tr>
      ))}
    </Lines>
  );
}
