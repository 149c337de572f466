import {useQuery} from '@rocicorp/zero/react';
import {type ReactNode, useState} from 'react';
import {useLocation} from 'wouter';
import {queries} from '../../zero-schema/queries.ts';
import {recordName} from '../../zero-schema/sheets/records/lookups.ts';
import {importItems} from '../../zero-schema/sources/verbs.ts';
import {useCommands} from '../core/commands/commands.ts';
import {useVerbs} from '../core/sync/use-verbs.ts';
import {Button} from '../core/widgets/button.tsx';
import {Dialog} from '../core/widgets/dialog.tsx';
import {Choice, Problem, SelectField} from '../core/widgets/field.tsx';
import {MenuItem} from '../core/widgets/menu.tsx';
import {Store, useStore} from '../core/widgets/store.ts';
import {tell} from '../core/widgets/toasts.tsx';
import {useTask} from '../core/widgets/use-task.ts';
import {useSheet} from '../sheets/records/sheet-context.ts';
import {intakeWords} from './import-dialog.tsx';

const LABEL = 'Send accepted items to a source pool…';
const sending = new Store(false);

function SendDialog(): ReactNode {
  const {sheet, view} = useSheet();
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const [, navigate] = useLocation();
  const [sheets] = useQuery(queries.sheets.all());
  const pools = sheets.filter(each => each.kind === 'sources' && each.isSample === sheet.isSample && !each.archivedAt);
  const [row] = useState(() => view.current());
  const [poolId, setPoolId] = useState('');
  const [onlyRow, setOnlyRow] = useState(false);
  async function send(): Promise<void> {
    const recordId = onlyRow ? row?.id : undefined;
    const intake = await call(importItems, {fromSheetId: sheet.id, sheetId: poolId || undefined, recordId});
    tell(`${intakeWords(intake)}.`);
    sending.set(false);
    navigate(`/sheets/${intake.sheetId}`);
  }
  return (
    <Dialog title="Send accepted items to a source pool" onClose={() => sending.set(false)}>
      <p className="muted">The articles and posts accepted on this sheet become candidates, and are checked.</p>
      <SelectField
        label="Pool"
        value={poolId}
        options={[{value: '', label: 'A new pool'}, ...pools.map(({id, name}) => ({value: id, label: name}))]}
        onChange={setPoolId}
      />
      {row && (
        <Choice checked={onlyRow} onChange={event => setOnlyRow(event.target.checked)}>
          Only those of {recordName(sheet, row.record)}
        </Choice>
      )}
      <Problem>{problem}</Problem>
      <div className="row end">
        <Button look="primary" disabled={busy} onClick={() => attempt(send)}>
          Send
        </Button>
      </div>
    </Dialog>
  );
}

export function SendItems(): ReactNode {
  const {sheet, readOnly} = useSheet();
  const disabled = sheet.kind !== 'list' || readOnly !== null;
  useCommands([{label: LABEL, group: 'Sources', disabled, run: () => sending.set(true)}]);
  return useStore(sending) && !disabled && <SendDialog />;
}

export function SendItemsItem(): ReactNode {
  const {sheet, readOnly} = useSheet();
  return sheet.kind === 'list' && readOnly === null && <MenuItem onSelect={() => sending.set(true)}>{LABEL}</MenuItem>;
}
