import type {ReactNode} from 'react';
import {useLocation} from 'wouter';
import {counted} from '../../../zero-schema/core/words.ts';
import type {Sheet, SheetRecord} from '../../../zero-schema/schema.ts';
import {eraseRecords, eraseSheet} from '../../../zero-schema/sheets/erasing/verbs.ts';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Confirm} from '../../core/widgets/confirm.tsx';
import {tell} from '../../core/widgets/toasts.tsx';

type Props = {sheet: Sheet; onClose(): void};

function EraseDialog({
  what,
  erase,
  onClose,
  children,
}: {
  what: string;
  erase(): unknown;
  onClose(): void;
  children: ReactNode;
}): ReactNode {
  return (
    <Confirm title={`Erase ${what} for good?`} action="Erase for good" deliberate onConfirm={erase} onClose={onClose}>
      <p>{children}</p>
      <p>
        <strong>This cannot be undone.</strong> The audit trail keeps only who erased something, and when.
      </p>
      <p>
        <strong>Backups still hold the data</strong> until they are deleted. So do exported files, mail that was sent,
        and copies in other sheets.
      </p>
    </Confirm>
  );
}

export function EraseRecords({sheet, records, onClose}: Props & {records: readonly SheetRecord[]}): ReactNode {
  const {act} = useVerbs();
  const only = records.length === 1 ? records[0] : undefined;
  async function erase(): Promise<void> {
    const erased = await act(eraseRecords, {sheetId: sheet.id, recordIds: records.map(({id}) => id)});
    if (erased) tell(`Erased ${counted(erased.records, 'record')} for good.`);
  }
  const [its, it] = only ? ['Its', 'it'] : ['Their', 'them'];
  return (
    <EraseDialog
      what={only ? recordName(sheet, only) : counted(records.length, 'record')}
      erase={erase}
      onClose={onClose}
    >
      {its} cells, suggestions, saved pages, receipts, comments, history and values in versions are erased, with any
      records that were merged into {it}. A saved page that another record cites stays. Exports that this sheet’s
      workflow published are deleted.
    </EraseDialog>
  );
}

export function EraseSheet({sheet, onClose}: Props): ReactNode {
  const {act} = useVerbs();
  const [, navigate] = useLocation();
  async function erase(): Promise<void> {
    const erased = await act(eraseSheet, {sheetId: sheet.id});
    if (!erased) return;
    navigate('/');
    tell(
      erased.finished ? 'Erased the sheet for good.' : 'Erasing the sheet. It leaves this list when that has ended.',
    );
  }
  return (
    <EraseDialog what={sheet.name} erase={erase} onClose={onClose}>
      All its records are erased, with their suggestions, saved pages, receipts and comments, and so are its history,
      versions, views and chats. A saved page that another sheet cites stays.
    </EraseDialog>
  );
}
