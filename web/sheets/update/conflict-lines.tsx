import type {ReactNode} from 'react';
import {figure} from '../../../zero-schema/core/words.ts';
import type {Column} from '../../../zero-schema/schema.ts';
import type {UpdateLine, UpdatePreview} from '../../../zero-schema/sheets/update/preview.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {Either, Lines, type LinesProps, Organisation, Text} from './parts.tsx';
import type {Settlement} from './use-settlement.ts';

const WORDS = ['Sheet', 'File'] as const;
const HEADERS: LinesProps['headers'] = [
  ['Organisation', '25%'],
  ['Column', '11%'],
  ['In the sheet'],
  ['Decided', '16%'],
  ['In the file'],
  ['Keep', 116],
];

function deed({decided, before}: UpdateLine): string {
  if (decided?.kind === 'typed') return before ? 'Typed' : 'Cleared';
  if (decided?.kind === 'model') return 'Confirmed in chat';
  if (decided?.kind === 'no-data') return 'No data';
  return decided?.kind === 'repaired' ? 'Repaired' : 'Accepted';
}

export type ConflictLinesProps = {preview: UpdatePreview; columns: readonly Column[]; settlement: Settlement};

export function ConflictLines({preview, columns, settlement}: ConflictLinesProps): ReactNode {
  const nameOf = useNameOf();
  const {lines, examples} = preview.groups.conflicting;
  const inConflict = columns.filter(({id}) => preview.conflicts[id]);
  const many = (columnId: string | undefined, name: string, count = 0): ReactNode => (
    <span key={columnId ?? ''} className="row">
      <span>
        {name} <span className="muted">{figure(count)}</span>
      </span>
      <Either
        label={columnId ? `All of ${name}` : 'All conflicts'}
        words={WORDS}
        value={settlement.answerFor(columnId)}
        onChange={takes => settlement.settleMany(columnId, takes)}
      />
    </span>
  );
  return (
    <>
      {lines > 1 && (
        <div className="row wrap settle-many">
          {many(undefined, 'All', lines)}
          {inConflict.length > 1 && inConflict.map(({id, name}) => many(id, name, preview.conflicts[id]))}
        </div>
      )}
      <Lines label="Conflicts" headers={HEADERS}>
        {examples.map(line => {
          const takes = settlement.takes(line);
          const by = line.decided?.by;
          return (
            <tr key={line.id}>
              <Organisation of={line} />
              <Text look="muted">{line.column}</Text>
              <Text look={takes ? 'loses' : ''}>{line.before}</Text>
              <Text look="muted">{by ? `${deed(line)} by ${nameOf(by)}` : deed(line)}</Text>
              <Text look={takes ? '' : 'loses'}>{line.after}</Text>
              <td>
                <Either
                  label={`${line.column} of ${line.name}`}
                  words={WORDS}
                  value={takes}
                  onChange={value => settlement.settleCell(line, value)}
                />
              </td>
            </tr>
          );
        })}
      </Lines>
    </>
  );
}
