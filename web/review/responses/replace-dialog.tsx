import {type ReactNode, useRef} from 'react';
import type {WhenFilled} from '../../../zero-schema/review/responses/accept.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';

export type Clash = {column: string; held: string; offered: string};

type Props = {clashes: Clash[]; fillsOthers: boolean; onChoose(choice: WhenFilled): void; onClose(): void};

export function ReplaceDialog({clashes, fillsOthers, onChoose, onClose}: Props): ReactNode {
  const buttons = useRef<HTMLDivElement>(null);
  const keep = fillsOthers ? () => onChoose('keep') : onClose;
  useCommands(
    [
      {label: 'Keep what is there', group: 'Response', keys: ['k'], run: keep},
      {label: 'Replace it', group: 'Response', keys: ['r'], run: () => onChoose('replace')},
    ],
    {within: buttons},
  );
  return (
    <Dialog title="Replace what is there?" width={680} onClose={onClose}>
      <table className="table prompt-text">
        <thead>
          <tr>
            <th>Column</th>
            <th>In the cell</th>
            <th>From the model</th>
          </tr>
        </thead>
        <tbody>
          {clashes.map(({column, held, offered}) => (
            <tr key={column}>
              <th scope="row">{column}</th>
              <td>{held || 'Marked as having no data'}</td>
              <td>{offered}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <div ref={buttons} className="row end">
        <Button hint="K" onClick={keep}>
          {fillsOthers ? 'Keep it, and fill the empty cells' : 'Keep it'}
        </Button>
        <Button hint="R" onClick={() => onChoose('replace')}>
          Replace
        </Button>
      </div>
    </Dialog>
  );
}
