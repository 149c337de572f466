import {obstacleTo} from '../../../zero-schema/enrich/fires/chain.ts';
import {isUnfinished, stepsToFire} from '../../../zero-schema/review/entity-pulse/steps.ts';
import {fireBundle} from '../../../zero-schema/review/entity-pulse/verbs.ts';
import {isLive} from '../../../zero-schema/sheets/targets/cell-status.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Store} from '../../core/widgets/store.ts';
import {tell} from '../../core/widgets/toasts.tsx';
import {firstPack, packRow} from '../../enrich/fires/pack-row.ts';
import {useRowActions} from '../../enrich/fires/use-row-actions.ts';
import type {Row} from '../../sheets/records/row-store.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {categoryColumnId, openCategory} from './category.ts';

/** A re-fire that is waiting for its warning to be read. */
export const pendingRefire = new Store<{unfinished: string[]; proceed(): void} | null>(null);

/** Starts a new run of every category on a row, or of one. What stands in the way is shown instead. */
export function useFireBundle(): (row: Row, only?: Pack, brief?: string) => void {
  const sheet = useSheet();
  const {view, bundle, setup} = sheet;
  const {act} = useVerbs();
  const {mayWrite} = useRowActions();

  return (row, only, brief) => {
    if (!mayWrite()) return;
    const all = (only ? [only] : bundle.packs).map(pack => packRow(sheet, pack, row));
    const ready = all.filter(({pack, subject}) => stepsToFire(pack, subject, setup).length > 0);
    for (const {pack, subject, binding} of ready.length === 0 ? all : []) {
      const obstacle = pack.steps
        .map(step => obstacleTo(pack, step, subject, setup))
        .find(each => each?.kind === 'website' || each?.kind === 'name');
      const toMend = obstacle?.kind === 'name' ? binding.name : binding.website;
      if (!obstacle || !toMend) continue;
      tell(obstacle.message);
      return view.goTo(row.id, toMend.id, {edit: true});
    }

    const underCursor = bundle.packs.find(pack => categoryColumnId(pack) === view.cursor.get()?.columnId);
    openCategory(view, row.id, only ?? underCursor ?? firstPack(sheet));
    const send = (anyway: boolean): void =>
      void act(fireBundle, {recordId: row.id, bundleKey: bundle.key, packKey: only?.key, brief, anyway});
    const isFiring = all.some(({state}) => Object.values(state.chips).some(chip => isLive(chip.status)));
    const unfinished = ready.filter(({state}) => isUnfinished(state)).map(({pack}) => pack.name);
    if (isFiring || unfinished.length === 0) send(false);
    else pendingRefire.set({unfinished, proceed: () => send(true)});
  };
}
