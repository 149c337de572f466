import {useQuery} from '@rocicorp/zero/react';
import {setupNeed} from '../../../zero-schema/enrich/fires/readiness.ts';
import type {PricedModel} from '../../../zero-schema/enrich/prompts/models.ts';
import {isPromptPack} from '../../../zero-schema/enrich/prompts/prompt.ts';
import {queries} from '../../../zero-schema/queries.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {useSelected, useStore} from '../../core/widgets/store.ts';
import type {Row} from '../../sheets/records/row-store.ts';
import {useRow, useSheet} from '../../sheets/records/sheet-context.ts';
import {stepColumnId} from '../fires/pack-row.ts';

/** The pack on screen, if it is a prompt. */
export const usePromptPack = (): Pack | undefined => useSheet().bundle.packs.find(isPromptPack);

/** The models that can be asked. `lacking` is true once it is known that there are none. */
export function useModels(): {models: readonly PricedModel[]; lacking: boolean} {
  const {setup} = useSheet();
  const [settings, result] = useQuery(queries.prompts.models());
  const models = setupNeed('model', setup) ? [] : (settings?.models ?? []);
  return {models, lacking: models.length === 0 && result.type === 'complete'};
}

export type Stepper = {row: Row | undefined; index: number; count: number; moveTo(index: number): void};

/** One of the rows in view at a time. It is the grid's cursor, so the same record is in hand on every step. */
export function useStepper(): Stepper {
  const {view, bundle} = useSheet();
  const shown = useStore(view.shown);
  const current = useSelected(view.cursor, cursor => cursor?.recordId ?? '');
  const index = Math.max(0, shown.placeOf(current));
  const step = bundle.packs[0]?.steps[0];
  return {
    row: useRow(shown.idAt(index)),
    index,
    count: shown.length,
    moveTo(to) {
      const recordId = shown.idAt(to);
      if (recordId) view.cursor.set({recordId, columnId: step ? stepColumnId(step) : ''});
    },
  };
}
