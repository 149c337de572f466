import {useMemo} from 'react';
import {compileFilter} from '../../../zero-schema/sheets/filters/evaluate.ts';
import type {Status} from '../../../zero-schema/sheets/filters/filter.ts';
import {useSelected} from '../../core/widgets/store.ts';
import {useCount, useSheet} from '../../sheets/records/sheet-context.ts';

function useAny(is: Status): boolean {
  const sheet = useSheet();
  return (
    useCount(useMemo(() => compileFilter([{kind: 'status', bundleKey: sheet.bundle.key, is}], sheet), [sheet, is])) > 0
  );
}

/** Up to three next steps, from the state of the sheet and the last verb. No model is asked. */
export function useSuggestions(lastVerb: string | undefined): string[] {
  const {view, sheet} = useSheet();
  const onRow = useSelected(view.cursor, cursor => cursor !== null);
  const [toReview, missing] = [useAny('review'), useAny('missing')];
  const justEdited = lastVerb !== undefined && /^(cell|item|record)\./.test(lastVerb);
  const ofLists = [toReview && '/accept-best 80', onRow && '/fire', missing && '/fire-all'];
  const steps = [justEdited && '/undo', ...(sheet.kind === 'list' ? ofLists : [])];
  return steps.filter(step => step !== false).slice(0, 3);
}
