import * as v from 'valibot';
import {hasRole} from '../../core/accounts/roles.ts';
import {Id, Name} from '../../core/verbs/args.ts';
import {Refusal} from '../../core/verbs/refusal.ts';
import {getRow} from '../../core/verbs/rows.ts';
import {absent, type Scope} from '../../core/verbs/scope.ts';
import {defineVerb} from '../../core/verbs/verb.ts';
import {type RowOf, zql} from '../../schema.ts';
import {getSheet} from '../records/lookups.ts';
import {ViewDefinitionSchema} from './view.ts';

type View = RowOf<'views'>;

async function openView(scope: Scope, viewId: string): Promise<View> {
  await scope.lock('views', [viewId]);
  const view = await getRow(scope, 'views', viewId, 'view');
  return view.shared || view.ownerId === scope.actor.userId ? view : absent(scope, 'view');
}

/** A shared view takes an editor and shows in the sheet's activity. A personal one's name stays out of it. */
function account(scope: Scope, did: string, {sheetId, name, shared}: Pick<View, 'sheetId' | 'name' | 'shared'>): void {
  if (shared && !hasRole(scope.actor.role, 'editor')) {
    throw new Refusal('forbidden', 'Only an editor or owner can change shared views. You can save personal ones.');
  }
  scope.journal.sheetId = shared ? sheetId : null;
  scope.journal.summary = shared ? `${did} the view “${name}”` : `${did} a personal view`;
}

export const saveView = defineVerb({
  name: 'view.save',
  description: 'Saves a pack, filter and sort under a name, for the caller or for everyone, or changes a saved view.',
  role: 'viewer',
  effect: 'change',
  args: v.object({
    sheetId: Id,
    viewId: v.optional(Id),
    name: Name,
    shared: v.boolean(),
    definition: ViewDefinitionSchema,
  }),
  async run(scope, {sheetId, viewId, name, shared, definition}) {
    const {userId, workspaceId} = scope.actor;
    await getSheet(scope, sheetId);
    for (const part of [...definition.sort, ...definition.filter]) {
      if ('columnId' in part) await getRow(scope, 'columns', part.columnId, 'column');
    }
    const before = viewId === undefined ? undefined : await openView(scope, viewId);
    if (before && before.sheetId !== sheetId) absent(scope, 'view');
    account(scope, 'saved', {sheetId, name, shared: shared || before?.shared === true});
    if (before && !shared && before.ownerId !== userId) {
      throw new Refusal('forbidden', 'Only the person who made a shared view can make it personal.');
    }
    const namesakes = await scope.tx.run(zql.views.where('sheetId', sheetId).where('name', name));
    if (
      namesakes.some(other => other.id !== viewId && other.shared === shared && (shared || other.ownerId === userId))
    ) {
      throw new Refusal('conflict', `There is already a ${shared ? 'shared' : 'personal'} view called “${name}”.`);
    }
    const view = {id: before?.id ?? scope.newId(), workspaceId, sheetId, ownerId: before ? before.ownerId : userId};
    await scope.tx.mutate.views.upsert({...view, name, shared, definition});
    return {viewId: view.id};
  },
});

export const deleteView = defineVerb({
  name: 'view.delete',
  description: "Deletes a shared view, or one of the caller's own.",
  role: 'viewer',
  effect: 'change',
  destructive: true,
  args: v.object({viewId: Id}),
  async run(scope, {viewId}) {
    account(scope, 'deleted', await openView(scope, viewId));
    await scope.tx.mutate.views.delete({id: viewId});
  },
});
