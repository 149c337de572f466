import {useZero} from '@rocicorp/zero/react';
import {useLocation} from 'wouter';
import {queries} from '../../../zero-schema/queries.ts';
import type {Whereabouts} from '../../../zero-schema/sheets/team/presence.ts';
import {tell} from '../../core/widgets/toasts.tsx';
import {useSheet} from '../records/sheet-context.ts';
import {queryWith, useViewState} from '../records/view-state.ts';

/** Goes to a colleague's pack, row and cell, even where this person's filter hides the row. */
export function useJump(): (place: Whereabouts, name: string) => Promise<void> {
  const {sheet, store, view} = useSheet();
  const [{filter, bundleKey: mine}] = useViewState();
  const [, navigate] = useLocation();
  const zero = useZero();
  return async ({bundleKey, allColumns, cursor, openId, itemId}, name) => {
    const item = itemId ? await zero.run(queries.team.item({itemId}), {type: 'complete'}) : undefined;
    const theirs = item?.recordId ?? cursor?.recordId ?? openId;
    const recordId = theirs && (await store.arrival(theirs))?.id;
    if (!recordId) return tell(`${name} has this sheet open, but is not on a record.`);
    view.goTo(recordId, cursor?.columnId);
    if (item || openId === recordId) view.open.set({recordId, packKey: item?.packKey});
    else if (bundleKey !== mine) view.open.set(null);
    const kept = filter.filter(
      condition => !('bundleKey' in condition) || condition.bundleKey === (bundleKey ?? condition.bundleKey),
    );
    const query = queryWith({
      pack: bundleKey,
      filter: kept.length > 0 ? JSON.stringify(kept) : null,
      columns: allColumns ? 'all' : undefined,
    });
    navigate(`/sheets/${sheet.id}?${query}`, {replace: true});
  };
}
