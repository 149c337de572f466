import {useMemo} from 'react';
import type {Peer} from '../../../zero-schema/sheets/team/presence.ts';
import {Store, useSelected} from '../../core/widgets/store.ts';

/** Colleagues' tabs in the open sheet. */
export const peers = new Store<readonly Peer[]>([]);

/** Who is reading which item: user ids by item id. */
export function useOthersItems(): ReadonlyMap<string, string> {
  const pairs = useSelected(peers, all =>
    JSON.stringify(all.flatMap(({place, userId}) => (place.itemId ? [[place.itemId, userId]] : []))),
  );
  return useMemo(() => new Map(JSON.parse(pairs)), [pairs]);
}
