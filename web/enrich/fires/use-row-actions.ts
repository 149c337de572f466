import {obstacleTo} from '../../../zero-schema/enrich/fires/chain.ts';
import {startFire} from '../../../zero-schema/enrich/fires/verbs.ts';
import {markNoData} from '../../../zero-schema/enrich/packs/target-verbs.ts';
import {fieldOf} from '../../../zero-schema/sheets/fields/fields.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import {hasStatus} from '../../../zero-schema/sheets/filters/status.ts';
import {hasNoData, isFilled} from '../../../zero-schema/sheets/records/cell.ts';
import {isLive, UNTRIED} from '../../../zero-schema/sheets/targets/cell-status.ts';
import type {Step} from '../../../zero-schema/sheets/targets/pack.ts';
import {bundleKeyOf} from '../../../zero-schema/sheets/targets/pack.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {messageOf} from '../../core/widgets/format.ts';
import {complain, tell} from '../../core/widgets/toasts.tsx';
import type {OpenSheet} from '../../sheets/records/open-sheet.ts';
import {nextRowRound} from '../../sheets/records/reach.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {nextSuggestion, openEvidence} from './next-suggestion.ts';
import {type PackRow, stepColumnId} from './pack-row.ts';

export type RowActions = {
  /** False, after saying why, when nothing can be changed. */
  mayWrite(): boolean;
  /** Fires a step, or the next in the chain, and opens the row. What stands in the way is shown instead. */
  fire(at: PackRow, step?: Step, params?: Record<string, string>): void;
  toggleNoData(at: PackRow): void;
  /** Lets the person give the value: in the cell, or in the focus view as a link in the open row. */
  enterOwn(at: PackRow): void;
  /** Goes to the next row that needs work or, in the whole table, to the next suggestion. */
  moveOn(from: PackRow): void;
};

export const typesInCell = ({isFocused}: OpenSheet, {pack}: PackRow): boolean =>
  fieldOf(pack).holds === 'value' || (!isFocused && pack.shape === 'single');

export function useRowActions(): RowActions {
  const sheet = useSheet();
  const {view, store, setup, readOnly, isFocused} = sheet;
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
    } else if (!step)
      tell(
        isFocused
          ? 'Every connector in the chain that can be fired here has been tried.'
          : 'There is nowhere else to look.',
      );
    else {
      view.open.set({recordId: row.id, packKey: pack.key, stepId: step.id, tab: obstacle ? 'request' : undefined});
      const chip = state.chips[step.id];
      if (obstacle || isLive(chip?.status)) return;
      void act(startFire, {recordId: row.id, packKey: pack.key, stepId: step.id, params, after: chip?.fireId ?? null});
    }
  }

  async function moveToSuggestion(at: PackRow, hasStayed: () => boolean): Promise<void> {
    const here = {recordId: at.row.id, pack: at.pack};
    const next = await nextSuggestion(sheet, here);
    if (!hasStayed()) return;
    // With none left the row stays open, so that one A too many does not start typing over the value.
    openEvidence(sheet, next ?? here);
    if (next) view.settle(next.recordId);
    else tell('That was the last suggestion here.');
  }

  async function moveToMissing({row, pack, binding}: PackRow, hasStayed: () => boolean): Promise<void> {
    const missing: Filter = [{kind: 'status', bundleKey: bundleKeyOf(pack), packKey: pack.key, is: 'missing'}];
    const nextId = await nextRowRound(sheet, {filter: missing}, row.id);
    const next = nextId ? await store.arrival(nextId) : undefined;
    if (!hasStayed()) return;
    const toReview = next && hasStatus('review', pack, next.record, binding, next.states[pack.key] ?? UNTRIED);
    // The cursor lands on a connector cell, where the next letter is a command and not the start of an edit.
    const column = view.cursor.get()?.columnId;
    const step = pack.steps.find(each => stepColumnId(each) === column) ?? pack.steps[0];
    view.open.set(next && toReview ? {recordId: next.id, packKey: pack.key} : null);
    view.goTo(nextId ?? row.id, step && stepColumnId(step));
    view.settle(nextId ?? row.id);
    if (!nextId) tell(`No other row here is missing its ${pack.noun}.`);
  }

  /** The next row may be far off. If the person has gone elsewhere by the time it is found, they stay there. */
  function moveOn(at: PackRow): void {
    const from = view.cursor.get()?.recordId;
    const hasStayed = (): boolean => view.cursor.get()?.recordId === from;
    (isFocused ? moveToMissing : moveToSuggestion)(at, hasStayed).catch(error => complain(messageOf(error)));
  }

  function toggleNoData(at: PackRow): void {
    if (!mayWrite()) return;
    const {row, pack, binding} = at;
    const marked = !hasNoData(row.record, binding.target?.id);
    void act(markNoData, {recordId: row.id, packKey: pack.key, marked});
    if (marked && !isFilled(row.record, binding.target?.id)) moveOn(at);
  }

  function enterOwn(at: PackRow): void {
    if (!typesInCell(sheet, at)) view.open.set({recordId: at.row.id, packKey: at.pack.key, tab: 'link'});
    else if (at.binding.target && mayWrite()) view.askToMend(at.row.id, at.binding.target.id);
  }

  return {mayWrite, fire, toggleNoData, enterOwn, moveOn};
}
