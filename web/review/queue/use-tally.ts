import {useQuery} from '@rocicorp/zero/react';
import {counted} from '../../../zero-schema/core/words.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {decisionsAMinute} from '../../../zero-schema/review/queue/pace.ts';
import {useNow} from '../../core/widgets/time.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useSum} from '../../sheets/records/use-count.ts';
import {useViewState} from '../../sheets/records/view-state.ts';
import {useReviewed} from './review-scope.tsx';

/** Pending items on the filtered rows, live. It adds up the rows' own counts, so no item has to sync. */
export function useItemsLeft(): number | undefined {
  const packKeys = useReviewed().packs.map(({key}) => key);
  const [{filter}] = useViewState();
  return useSum({filter, each: {kind: 'waiting', packKeys: packKeys.sort()}});
}

/** Such as "412 items left · 19 decisions a minute". */
export function useTally(left: number | undefined): string {
  const [mine] = useQuery(queries.queue.myDecisions({sheetId: useSheet().sheet.id}));
  const times = mine.flatMap(({state, decidedAt}) => (state === 'pending' ? [] : (decidedAt ?? [])));
  const pace = decisionsAMinute(times, useNow(15_000));
  return `${left === undefined ? '… items' : counted(left, 'item')} left${pace ? ` · ${counted(pace, 'decision')} a minute` : ''}`;
}
