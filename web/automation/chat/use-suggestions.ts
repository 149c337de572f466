import {planBatch, previewBest} from '../../../zero-schema/enrich/batches/verbs.ts';
import {subjectOf} from '../../../zero-schema/enrich/fires/templates.ts';
import {previewFire} from '../../../zero-schema/enrich/fires/verbs.ts';
import {stepsToFire} from '../../../zero-schema/review/entity-pulse/steps.ts';
import type {RowOf} from '../../../zero-schema/schema.ts';
import {bindPack} from '../../../zero-schema/sheets/targets/binding.ts';
import {type ReadState, useRead} from '../../core/sync/use-read.ts';
import {useSelected} from '../../core/widgets/store.ts';
import {useRow, useSheet} from '../../sheets/records/sheet-context.ts';
import {useViewState} from '../../sheets/records/view-state.ts';

const LEAST = 80;

const settled = <Result>({result, problem, loading}: ReadState<Result>): Result | undefined =>
  problem || loading ? undefined : result;

/** Up to three next steps, each of which the server's preview says would work. No model is asked. */
export function useSuggestions(lastCard: RowOf<'chatCards'> | undefined): string[] {
  const {view, sheet, bundle, columns, setup, readOnly} = useSheet();
  const [{filter}] = useViewState();
  const row = useRow(useSelected(view.cursor, cursor => cursor?.recordId));
  const canFire = sheet.kind === 'list' && !readOnly;
  const isBundle = bundle.packs.some(pack => pack.bundle === bundle.key);
  const rows = {sheetId: sheet.id, bundleKey: bundle.key, filter};
  // Moving the cursor over rows that nothing was fired on asks nothing again.
  const version = [lastCard?.id, lastCard?.state, row?.states];
  const plan = useRead(planBatch, canFire ? {...rows, cap: 0} : null, version);
  const best = useRead(previewBest, canFire ? {...rows, least: LEAST} : null, version);
  const aim = canFire && row && !isBundle ? {recordId: row.id, packKey: bundle.key} : null;
  const fire = settled(useRead(previewFire, aim, [row?.states, row?.record.cells]));

  const hasSteps = bundle.packs.some(
    pack => row && stepsToFire(pack, subjectOf(row.record, bindPack(pack, sheet, columns), columns), setup).length > 0,
  );
  const batch = settled(plan);
  const justEdited = lastCard?.state === 'done' && lastCard.verb !== 'edit.undo' && lastCard.shown?.changes?.cells;
  const steps = [
    justEdited && '/undo',
    canFire && settled(best)?.count && `/accept-best ${LEAST}`,
    canFire && (isBundle ? hasSteps : aim && fire?.problem === null) && '/fire',
    canFire && batch?.locked === null && batch.rows > 0 && '/fire-all',
  ];
  return steps.filter((step): step is string => Boolean(step)).slice(0, 3);
}
