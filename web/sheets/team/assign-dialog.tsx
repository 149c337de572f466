import {type ReactNode, useState} from 'react';
import {counted} from '../../../zero-schema/core/words.ts';
import {canBeAssigned, evenShares} from '../../../zero-schema/sheets/team/assignee.ts';
import {assignRecords} from '../../../zero-schema/sheets/team/verbs.ts';
import {useMembers} from '../../core/accounts/use-members.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {Choice, Problem} from '../../core/widgets/field.tsx';
import {Store, useStore} from '../../core/widgets/store.ts';
import {useTask} from '../../core/widgets/use-task.ts';
import {useSheet} from '../records/sheet-context.ts';

export type AssignScope = 'selected' | 'shown';

/** Which rows the dialog offers first, while it is open. */
export const assigning = new Store<AssignScope | null>(null);

export function AssignDialog({first}: {first: AssignScope}): ReactNode {
  const {sheet, store, view} = useSheet();
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const people = useMembers().filter(canBeAssigned);
  const [selected] = useState(() => view.selection.get()?.recordIds ?? [view.cursor.get()?.recordId ?? []].flat());
  const shown = useStore(view.shown);
  const loaded = useStore(store.loaded);
  const [scope, setScope] = useState(selected.length > 0 ? first : 'shown');
  const [onlyFree, setOnlyFree] = useState(false);
  const [userIds, setUserIds] = useState<string[]>([]);
  const ids = (scope === 'shown' ? shown : selected).filter(id => !onlyFree || !store.get(id)?.record.assigneeId);
  const shares = evenShares(ids, userIds.length);
  const close = (): void => assigning.set(null);
  const assign = (to: string[]): Promise<void> =>
    attempt(() => call(assignRecords, {sheetId: sheet.id, filter: [{kind: 'records', ids}], userIds: to}).then(close));
  const isReady = !busy && ids.length > 0 && (loaded || scope === 'selected');
  return (
    <Dialog title="Assign rows" width={420} onClose={close}>
      <fieldset className="stack tight">
        <legend>Rows</legend>
        {selected.length > 0 && (
          <Choice type="radio" name="rows" checked={scope === 'selected'} onChange={() => setScope('selected')}>
            {counted(selected.length, 'selected row')}
          </Choice>
        )}
        <Choice type="radio" name="rows" checked={scope === 'shown'} onChange={() => setScope('shown')}>
          {counted(shown.length, 'row')} in this view{!loaded && ', still loading'}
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
            {userIds.includes(id) && (
              <span className="muted">{counted(shares[userIds.indexOf(id)]?.length ?? 0, 'row')}</span>
            )}
          </Choice>
        ))}
      </fieldset>
      <Problem>{problem}</Problem>
      <div className="row end">
        <Button disabled={!isReady || onlyFree} onClick={() => assign([])}>
          Unassign
        </Button>
        <Button look="primary" disabled={!isReady || userIds.length === 0} onClick={() => assign(userIds)}>
          {userIds.length > 1 ? 'Split' : 'Assign'} {counted(ids.length, 'row')}
        </Button>
      </div>
    </Dialog>
  );
}
