import {obstacleTo} from '../../../zero-schema/enrich/fires/chain.ts';
import {startFire} from '../../../zero-schema/enrich/fires/verbs.ts';
import {markNoData} from '../../../zero-schema/enrich/packs/target-verbs.ts';
import {hasStatus} from '../../../zero-schema/sheets/filters/status.ts';
import {hasNoData, isFilled} from '../../../zero-schema/sheets/records/cell.ts';
import {isLive, UNTRIED} from '../../../zero-schema/sheets/targets/cell-status.ts';
import type {Step} from '../../../zero-schema/sheets/targets/pack.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {complain, tell} from '../../core/widgets/toasts.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {type PackRow, stepColumnId} from './pack-row.ts';

export type RowActions = {
  /** False, after saying why, when nothing can be changed. */
  mayWrite(): boolean;
  /** Fires a step, or the next in the chain, and opens the row. What stands in the way is shown instead. */
  fire(at: PackRow, step?: Step, params?: Record<string, string>): void;
  toggleNoData(at: PackRow): void;
  /** Closes the row and goes to the next one that needs work. */
  moveOn(from: PackRow): void;
};

export function useRowActions(): RowActions {
  const {view, store, setup, readOnly} = useSheet();
  const {act} = useVerbs();

  function mayWrite(): boolean {
    if (readOnly) complain(readOnly);
    return readOnly === null;
  }

  function fire(
    {row, pack, subject, state, binding, next}: PackRow,
    step = next,
    params?: Record<string, string>,
  ): void {
    if (!mayWrite()) return;
    const chosen = step ?? pack.steps[0];
    const obstacle = chosen && obstacleTo(pack, {...chosen, params: {...chosen.params, ...params}}, subject, setup);
    const toMend =
      obstacle?.kind === 'website' ? binding.website : obstacle?.kind === 'name' ? binding.name : undefined;
    if (obstacle && toMend) {
      tell(obstacle.message);
      view.askToMend(row.id, toMend.id);
    } else if (!step) tell('Every connector in the chain that can be fired here has been tried.');
    else {
      view.open.set({recordId: row.id, packKey: pack.key, stepId: step.id, tab: obstacle ? 'request' : undefined});
      const chip = state.chips[step.id];
      if (obstacle || isLive(chip?.status)) return;
      void act(startFire, {recordId: row.id, packKey: pack.key, stepId: step.id, params, after: chip?.fireId ?? null});
    }
  }

  function moveOn({row, pack, binding}: PackRow): void {
    const shown = view.shown.get();
    const at = shown.indexOf(row.id);
    const is = (status: 'missing' | 'review', id: string): boolean => {
      const other = store.get(id);
      return !!other && hasStatus(status, pack, other.record, binding, other.states[pack.key] ?? UNTRIED);
    };
    const nextId =
      shown.find((id, index) => index > at && is('missing', id)) ??
      shown.find(id => id !== row.id && is('missing', id));
    // The cursor lands on a connector cell, where the next letter is a command and not the start of an edit.
    const column = view.cursor.get()?.columnId;
    const step = pack.steps.find(each => stepColumnId(each) === column) ?? pack.steps[0];
    view.open.set(nextId && is('review', nextId) ? {recordId: nextId, packKey: pack.key} : null);
    view.goTo(nextId ?? row.id, step && stepColumnId(step));
    // Once the prediction of the verb has been applied, the finished row can leave the filter.
    setTimeout(() => view.settle(nextId ?? row.id), 50);
    if (!nextId) tell(`No other row here is missing its ${pack.noun}.`);
  }

  function toggleNoData(at: PackRow): void {
    if (!mayWrite()) return;
    const {row, pack, binding} = at;
    const marked = !hasNoData(row.record, binding.target?.id);
    void act(markNoData, {recordId: row.id, packKey: pack.key, marked});
    if (marked && !isFilled(row.record, binding.target?.id)) moveOn(at);
  }

  return {mayWrite, fire, toggleNoData, moveOn};
}
