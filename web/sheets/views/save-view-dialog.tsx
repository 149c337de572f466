import {type ReactNode, useState} from 'react';
import {deleteView, saveView} from '../../../zero-schema/sheets/views/verbs.ts';
import type {ViewDefinition} from '../../../zero-schema/sheets/views/view.ts';
import {useSession} from '../../core/accounts/session.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {Choice, Problem, TextField} from '../../core/widgets/field.tsx';
import {useTask} from '../../core/widgets/use-task.ts';
import {useSheet} from '../records/sheet-context.ts';
import {useViewState} from '../records/view-state.ts';
import type {SavedView} from './use-saved-views.ts';

export type SaveViewProps = {existing?: SavedView; definition: ViewDefinition; onClose(): void};

export function SaveViewDialog({existing, definition, onClose}: SaveViewProps): ReactNode {
  const sheetId = useSheet().sheet.id;
  const isViewer = useSession().identity.role === 'viewer';
  const [, update] = useViewState();
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const [name, setName] = useState(existing?.name ?? '');
  const [shared, setShared] = useState(existing?.shared ?? false);
  async function save(): Promise<void> {
    const {viewId} = await call(saveView, {sheetId, viewId: existing?.id, name, shared, definition});
    if (!existing) update({viewId, bundleKey: definition.bundleKey});
    onClose();
  }
  async function remove(viewId: string): Promise<void> {
    await call(deleteView, {viewId});
    update({viewId: null});
    onClose();
  }
  return (
    <Dialog title={existing ? 'Rename, share or delete the view' : 'Save this view'} width={400} onClose={onClose}>
      <form
        className="stack"
        onSubmit={event => {
          event.preventDefault();
          void attempt(save);
        }}
      >
        <TextField label="Name" required maxLength={200} value={name} onChange={event => setName(event.target.value)} />
        <Choice checked={shared} disabled={isViewer} onChange={event => setShared(event.target.checked)}>
          Share with everyone in the workspace
        </Choice>
        <Problem>{problem}</Problem>
        <div className="row end">
          {existing && (
            <Button disabled={busy} onClick={() => attempt(() => remove(existing.id))}>
              Delete the view
            </Button>
          )}
          <Button type="submit" look="primary" disabled={busy}>
            Save
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
