import {type ReactNode, useState} from 'react';
import {counted} from '../../../zero-schema/core/words.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import {canBeAssigned, shareSizes} from '../../../zero-schema/sheets/team/assignee.ts';
import {assignRecords} from '../../../zero-schema/sheets/team/verbs.ts';
import {useMembers} from '../../core/accounts/use-members.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {Choice, Problem} from '../../core/widgets/field.tsx';
import {Store, useStore} from '../../core/widgets/store.ts';
import {useTask} from '../../core/widgets/use-task.ts';
import {useSheet} from '../records/sheet-context.ts';
import {useCount} from '../records/use-count.ts';
import {useSelectedRows, useStretchFilter} from '../records/use-stretch-filter.ts';

const UNASSIGNED = {kind: 'assignee', userId: null} as const;

export type AssignScope = 'selected' | 'shown';

/** Which rows the dialog offers first, while it is open. */
export const assigning = new Store<AssignScope | null>(null);

export function AssignDialog({first}: {first: AssignScope}): ReactNode {
  const {sheet, view} = useSheet();
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const people = useMembers().filter(canBeAssigned);
  const selected = useSelectedRows();
  const shown = useStore(view.shown);
  const [scope, setScope] = useState(selected.count > 0 ? first : 'shown');
  const [onlyFree, setOnlyFree] = useState(false);
  const [userIds, setUserIds] = useState<string[]>([]);
  const chosen = useStretchFilter(scope === 'shown' ? {} : selected);
  const filter: Filter | undefined = chosen.filter && [...chosen.filter, ...(onlyFree ? [UNASSIGNED] : [])];
  const count = useCount(filter);
  const shares = shareSizes(count ?? 0, userIds.length);
  const close = (): void => assigning.set(null);
  const assign = (to: string[]): Promise<void> =>
    attempt(async () => filter && call(assignRecords, {sheetId: sheet.id, filter, userIds: to}).then(close));
  const isReady = !busy && Boolean(count);
  return (
    <Dialog title="Assign rows" width={420} onClose={close}>
      <fieldset className="stack tight">
        <legend>Rows</legend>
        {selected.count > 0 && (
          <Choice type="radio" name="rows" checked={scope === 'selected'} onChange={() => setScope('selected')}>
            {counted(selected.count, 'selected row')}
          </Choice>
        )}
        <Choice type="radio" name="rows" checked={scope === 'shown'} onChange={() => setScope('shown')}>
          {counted(shown.length, 'row')} in this view
        </Choice>
        <Choice checked={onlyFree} onChange={event => setOnlyFree(event.target.checked)}>
          Leave rows that are already assigned
        </Choice>
      </fieldset>
      <fieldset className="stack tight">
        <legend>People. Tick several to split the rows evenly.</legend>
        {people.map(({id, name}) => (
          <Choice
            key={id}
            checked={userIds.includes(id)}
            onChange={({target}) =>
              setUserIds(target.checked ? [...userIds, id] : userIds.filter(other => other !== id))
            }
          >
            {name}{' '}
            {userIds.includes(id) && <span className="muted">{counted(shares[userIds.indexOf(id)] ?? 0, 'row')}</span>}
          </Choice>
        ))}
      </fieldset>
      <Problem>{problem ?? chosen.problem}</Problem>
      <div className="row end">
        <Button disabled={!isReady || onlyFree} onClick={() => assign([])}>
          Unassign
        </Button>
        <Button look="primary" disabled={!isReady || userIds.length === 0} onClick={() => assign(userIds)}>
          {userIds.length > 1 ? 'Split' : 'Assign'} {count === undefined ? '…' : counted(count, 'row')}
        </Button>
      </div>
    </Dialog>
  );
}
