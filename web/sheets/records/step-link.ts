import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import {useSheet} from './sheet-context.ts';
import {queryWith, useViewState} from './view-state.ts';

/** The empty one is the grid. */
export type StepScreen = 'collect' | '' | 'compose' | 'request' | 'responses' | 'promote';

export type StepLink = (screen: StepScreen, bundleKey?: string | null, filter?: Filter) => string;

/** Addresses of the sheet's screens that keep the view, less any conditions on another pack's results. */
export function useStepLink(): StepLink {
  const {sheet} = useSheet();
  const [view] = useViewState();
  return (screen, bundleKey = view.bundleKey, wanted) => {
    const filter =
      wanted ?? view.filter.filter(each => !('bundleKey' in each) || each.bundleKey === (bundleKey ?? each.bundleKey));
    const query = queryWith({pack: bundleKey, filter: filter.length > 0 ? JSON.stringify(filter) : null, fires: null});
    return `/sheets/${sheet.id}${screen && `/${screen}`}${query.size > 0 ? `?${query}` : ''}`;
  };
}
