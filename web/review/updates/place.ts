import {createContext, use} from 'react';

/** `recordId` is the organisation in hand, and `since` the start of the period on screen. */
type UpdatesPlace = {recordId: string | undefined; since: number | undefined};

export const UpdatesPlaceContext = createContext<UpdatesPlace>({recordId: undefined, since: undefined});

/** For the slots `sheetUpdatesToolbar` and `sheetUpdatesSide`. */
export const useUpdatesPlace = (): UpdatesPlace => use(UpdatesPlaceContext);
