import {type ReactNode, useId, useState} from 'react';
import {counted} from '../../../zero-schema/core/words.ts';
import type {SheetRecord} from '../../../zero-schema/schema.ts';
import type {DuplicateGroup} from '../../../zero-schema/sheets/duplicates/duplicates.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {Button, once} from '../../core/widgets/button.tsx';
import {Chip, type Tone} from '../../core/widgets/chip.tsx';
import {useSheet} from '../records/sheet-context.ts';

const REASONS: Record<DuplicateGroup['reason'], [words: string, tone: Tone]> = {
  match: ['Same entry in a register', 'green'],
  'name-and-website': ['Same name and website', 'green'],
  name: ['Same name', 'blue'],
  website: ['Same website, different names', 'amber'],
  'name-only': ['Same name, different websites', 'amber'],
};

export type GroupCardProps = {
  reason: DuplicateGroup['reason'];
  records: readonly SheetRecord[];
  onMerge(kept: SheetRecord, aliases: SheetRecord[]): void;
  onSkip(): void;
};

const filledCells = (record: SheetRecord): number => Object.keys(record.cells).length;

export function GroupCard({reason, records, onMerge, onSkip}: GroupCardProps): ReactNode {
  const {sheet, columns, readOnly} = useSheet();
  const radios = useId();
  const [keptId, setKeptId] = useState<string>();
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const kept =
    records.find(({id}) => id === keptId) ?? records.reduce((a, b) => (filledCells(b) > filledCells(a) ? b : a));
  const aliases = records.filter(record => record !== kept && !leftOut.includes(record.id));
  const shown = columns.filter(
    ({id}) =>
      id === sheet.nameColumnId ||
      id === sheet.websiteColumnId ||
      records.some(record => cellText(record, id) !== cellText(kept, id)),
  );
  const [words, tone] = REASONS[reason];
  return (
    <li className="card duplicate-group">
      <div className="row">
        <Chip tone={tone}>{words}</Chip>
        <span className="grow" />
        <Button onClick={once(onSkip)}>Skip</Button>
        <Button
          look="primary"
          disabled={readOnly !== null || aliases.length === 0}
          title={readOnly ?? undefined}
          onClick={once(() => onMerge(kept, aliases))}
        >
          Merge {counted(aliases.length + 1, 'record')}
        </Button>
      </div>
      <table className="table">
        <thead>
          <tr>
            <th>Keep</th>
            <th>Merge</th>
            {shown.map(({id, name}) => (
              <th key={id}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {records.map(record => (
            <tr key={record.id}>
              <td>
                <input
                  type="radio"
                  name={radios}
                  aria-label={`Keep ${recordName(sheet, record)}`}
                  checked={record === kept}
                  onChange={() => setKeptId(record.id)}
                />
              </td>
              <td>
                {record !== kept && (
                  <input
                    type="checkbox"
                    aria-label={`Merge ${recordName(sheet, record)}`}
                    checked={aliases.includes(record)}
                    onChange={({target}) =>
                      setLeftOut(target.checked ? leftOut.filter(id => id !== record.id) : [...leftOut, record.id])
                    }
                  />
                )}
              </td>
              {shown.map(({id}) => (
                <td key={id} className="clip" title={cellText(record, id)}>
                  {cellText(record, id) || '—'}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </li>
  );
}
