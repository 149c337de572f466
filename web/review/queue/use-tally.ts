import {useQuery} from '@rocicorp/zero/react';
import {useMemo} from 'react';
import {counted} from '../../../zero-schema/core/words.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {decisionsAMinute} from '../../../zero-schema/review/queue/pace.ts';
import {packsToReview} from '../../../zero-schema/review/queue/reviewable.ts';
import {compileFilter} from '../../../zero-schema/sheets/filters/evaluate.ts';
import {useNow} from '../../core/widgets/time.tsx';
import {useSheet, useSum} from '../../sheets/records/sheet-context.ts';
import {useViewState} from '../../sheets/records/view-state.ts';
import {useReviewed} from './review-scope.tsx';

/** Pending items on the filtered rows, live. It adds up the rows' own counts, so no item has to sync. */
export function useItemsLeft(): number {
  const {sheet, columns, packs} = useSheet();
  const bundle = useReviewed();
  const [{filter}] = useViewState();
  return useSum(
    useMemo(() => {
      const context = {sheet, columns, packs};
      const [passes, statesOf] = [compileFilter(filter, context), packsToReview(context, bundle)];
      return row => (passes(row) ? statesOf(row).reduce((sum, {pending, stale}) => sum + pending + stale, 0) : 0);
    }, [sheet, columns, packs, bundle, filter]),
  );
}

/** Such as "412 items left · 19 decisions a minute". */
export function useTally(left: number): string {
  const [mine] = useQuery(queries.queue.myDecisions({sheetId: useSheet().sheet.id}));
  const times = mine.flatMap(({state, decidedAt}) => (state === 'pending' ? [] : (decidedAt ?? [])));
  const pace = decisionsAMinute(times, useNow(15_000));
  return `${counted(left, 'item')} left${pace ? ` · ${counted(pace, 'decision')} a minute` : ''}`;
}
