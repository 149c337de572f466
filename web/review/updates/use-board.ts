import {useQuery} from '@rocicorp/zero/react';
import {useEffect, useMemo, useState} from 'react';
import {queries} from '../../../zero-schema/queries.ts';
import {type Entry, entriesOf} from '../../../zero-schema/review/triage/items.ts';
import {
  type Board,
  type BoardAim,
  type Group,
  MOST_EACH,
  MOST_ON_SCREEN,
} from '../../../zero-schema/review/updates/board.ts';
import type {Update} from '../../../zero-schema/review/updates/update.ts';
import {readBoard, readUpdates} from '../../../zero-schema/review/updates/verbs.ts';
import {askServer} from '../../core/sync/api.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {unsaved} from '../../core/sync/use-verbs.ts';
import {messageOf} from '../../core/widgets/format.ts';
import {useSelected} from '../../core/widgets/store.ts';
import {complain} from '../../core/widgets/toasts.tsx';
import {checkStamp, decisionsShown, useLatestCheck} from './use-check.ts';

/** An update with its decision as it stands now. `entry` is there once it has synced. */
export type Line = Update & {entry?: Entry};
export type LiveGroup = Omit<Group, 'updates'> & {updates: Line[]};

export type LiveBoard = {
  /** Its counts follow decisions. */
  board: Board | undefined;
  /** They keep their order until the question changes or `refresh` is called. */
  groups: LiveGroup[];
  problem: string | null;
  /** A check has ended since the list was drawn. */
  isBehind: boolean;
  refresh(): void;
  showMore(group: LiveGroup): Promise<void>;
  /** Somebody is working in the list, so it must not be drawn again under their hands. */
  hold(): void;
};

export function useBoard(aim: BoardAim): LiveBoard {
  const check = useLatestCheck();
  const stamp = checkStamp(check);
  const question = JSON.stringify(aim);
  const [held, setHeld] = useState<{question: string; stamp: string} | null>(null);
  const [refreshes, setRefreshes] = useState(0);
  if (held && held.question !== question) setHeld(null);
  const drawnAt = held?.stamp ?? stamp;
  const drawn = useRead(readBoard, aim, [drawnAt, refreshes]);
  const [more, setMore] = useState<{of?: Board; updates: Update[]}>({updates: []});

  const listed = useMemo(() => {
    const opened = new Map((more.of === drawn.result ? more.updates : []).map(update => [update.id, update]));
    return (drawn.result?.groups ?? []).map(group => ({
      ...group,
      updates: [...group.updates, ...group.moreIds.flatMap(id => opened.get(id) ?? [])],
      moreIds: group.moreIds.filter(id => !opened.has(id)),
    }));
  }, [drawn.result, more]);
  const itemIds = listed.flatMap(({updates}) => updates.map(({id}) => id)).slice(0, MOST_ON_SCREEN);
  const [findings] = useQuery(queries.updates.findings({itemIds}));
  const entries = new Map(entriesOf(findings).map(entry => [entry.id, entry]));
  const groups = listed.map(group => ({
    ...group,
    updates: group.updates.map((update): Line => {
      const entry = entries.get(update.id);
      const {state, deferredAt, note} = entry?.finding ?? update;
      return {...update, state, deferredAt, note, entry};
    }),
  }));

  const isSaved = useSelected(unsaved, count => count === 0);
  const states = groups.flatMap(({updates}) => updates.map(({state}) => state.slice(0, 2))).join('');
  const isAsDrawn = states === listed.flatMap(({updates}) => updates.map(({state}) => state.slice(0, 2))).join('');
  const recounted = useRead(readBoard, isSaved && !isAsDrawn ? {...aim, each: 1} : null, [states, drawnAt, refreshes]);
  const shown = `${drawn.result?.since} ${states}`;
  useEffect(() => {
    if (isSaved) decisionsShown.set(shown);
  }, [isSaved, shown]);

  return {
    board: (!isAsDrawn && recounted.result) || drawn.result,
    groups,
    problem: drawn.problem,
    isBehind: drawnAt !== stamp && check?.status !== 'running',
    refresh() {
      setHeld(null);
      setRefreshes(count => count + 1);
    },
    // Before the latest check has synced, its arrival would look like a new one's end.
    hold: () => setHeld(check ? {question, stamp: drawnAt} : null),
    async showMore({moreIds}) {
      const of = drawn.result;
      try {
        const {rows} = await askServer(readUpdates, {sheetId: aim.sheetId, itemIds: moreIds.slice(0, MOST_EACH)});
        setMore(now => ({of, updates: [...(now.of === of ? now.updates : []), ...rows]}));
      } catch (error) {
        complain(messageOf(error));
      }
    },
  };
}
