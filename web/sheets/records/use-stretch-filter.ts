import {useState} from 'react';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import type {Stretch} from '../../../zero-schema/sheets/records/window.ts';
import {useSheet} from './sheet-context.ts';
import {useAnswer} from './use-answer.ts';

/** Some rows of the view as a filter that a verb can take. It is undefined until the server has named them. */
export function useStretchFilter(stretch: Stretch | undefined): {filter: Filter | undefined; problem: string | null} {
  const {link} = useSheet().view;
  const {answer, problem, isCurrent} = useAnswer(
    link,
    stretch && {what: 'filter', fromId: stretch.fromId, toId: stretch.toId},
  );
  return {filter: isCurrent ? answer : undefined, problem};
}

/** The rows that were selected when a dialog opened, or else the cursor's. */
export function useSelectedRows(): Stretch & {count: number} {
  const {view} = useSheet();
  const [selected] = useState(() => {
    const fromId = view.cursor.get()?.recordId;
    return view.selection.get() ?? {fromId, count: fromId ? 1 : 0};
  });
  return selected;
}
