import {obstacleTo} from '../../../zero-schema/enrich/fires/chain.ts';
import {stepsToFire} from '../../../zero-schema/review/entity-pulse/steps.ts';
import {fireBundle} from '../../../zero-schema/review/entity-pulse/verbs.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {tell} from '../../core/widgets/toasts.tsx';
import {firstPack, packRow} from '../../enrich/fires/pack-row.ts';
import {useRowActions} from '../../enrich/fires/use-row-actions.ts';
import type {Row} from '../../sheets/records/row-store.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {categoryColumnId, openCategory} from './category.ts';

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
      return view.askToMend(row.id, toMend.id);
    }

    const underCursor = bundle.packs.find(pack => categoryColumnId(pack) === view.cursor.get()?.columnId);
    openCategory(view, row.id, only ?? underCursor ?? firstPack(sheet));
    void act(fireBundle, {recordId: row.id, bundleKey: bundle.key, packKey: only?.key, brief});
  };
}
