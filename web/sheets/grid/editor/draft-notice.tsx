import {type ReactNode, useState} from 'react';
import {readCell} from '../../../../zero-schema/sheets/records/cell.ts';
import {recordName} from '../../../../zero-schema/sheets/records/lookups.ts';
import {useNameOf} from '../../../core/accounts/use-members.ts';
import {useLink} from '../../../core/sync/connection.ts';
import {Button} from '../../../core/widgets/button.tsx';
import {useSelected} from '../../../core/widgets/store.ts';
import {useRow, useSheet} from '../../records/sheet-context.ts';
import {type Draft, useGrid} from '../grid-context.ts';
import {obstacleTo, useEdits} from './use-edits.ts';

/** What has changed around an edit since it began. The draft itself is never touched. */
export function DraftNotice({edit}: {edit: Draft}): ReactNode {
  const sheet = useSheet();
  const {layout} = useGrid();
  const {cancel, override} = useEdits();
  const nameOf = useNameOf();
  const link = useLink();
  const row = useRow(edit.recordId);
  const column = sheet.columns.find(({id}) => id === edit.columnId);
  const place = useSelected(sheet.view.shown, () => layout.rowOf(edit.recordId));
  const shape = sheet.columns.map(({id, name, type, hidden, pinned}) => [id, name, type, hidden, pinned]).join();
  const [began] = useState({place, shape});

  const obstacle = obstacleTo(sheet, edit);
  const now = row && readCell(row.record, edit.columnId);
  const notice = (words: string, way?: string, mayOverride = false): ReactNode => (
    <div className="draft-notice stack tight" role="alert">
      <p>{words}</p>
      {mayOverride && <Button onClick={override}>Replace with mine</Button>}
      {way && (
        <Button hint="Esc" onClick={cancel}>
          {way}
        </Button>
      )}
    </div>
  );
  if (obstacle || !row || !now || !column) {
    return notice(`${obstacle} Your text stays here until it can be saved, and you can copy it.`, 'Discard my text');
  }
  if (now.text !== edit.base && now.text !== edit.text) {
    const who = now.source ? nameOf(now.source.by) : 'Somebody';
    const did = now.text ? `changed this cell to “${now.text.slice(0, 200)}”` : 'cleared this cell';
    return notice(`${who} ${did} while you were editing.`, 'Keep theirs', edit.text !== edit.base);
  }
  if (edit.refusal) return notice(`Not saved. ${edit.refusal}`, 'Discard my text');
  const still = `You are still editing ${column.name} of ${recordName(sheet.sheet, row.record)}.`;
  if (place !== began.place) return notice(`The rows have moved. ${still}`);
  if (shape !== began.shape) return notice(`The columns have changed. ${still}`);
  return link === 'reconnecting' && notice('The connection has dropped. What you save is sent when it is back.');
}
