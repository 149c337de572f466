import {type ReactNode, useLayoutEffect, useRef, useState} from 'react';
import type {Entry} from '../../../zero-schema/review/triage/items.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {openOutside} from '../../core/widgets/outside-link.tsx';
import {useSelected} from '../../core/widgets/store.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import type {TriageList} from './use-triage-list.ts';

const LINE_HEIGHT = 52;
const LINES_DRAWN = 14;
const LINES_ABOVE = 3;

export type ItemListProps = {
  label: string;
  items: readonly Entry[];
  selected: Entry | undefined;
  line(item: Entry): ReactNode;
};

/** Draws only the lines in view, so a key costs the same in a list of any length. */
export function ItemList({label, items, selected, line}: ItemListProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const index = selected ? items.indexOf(selected) : -1;
  useLayoutEffect(() => {
    const list = frame.current;
    if (!list || index < 0) return;
    const lowest = (index + 2) * LINE_HEIGHT - list.clientHeight;
    list.scrollTop = Math.min(index * LINE_HEIGHT, Math.max(list.scrollTop, lowest));
    setTop(list.scrollTop);
  }, [index]);
  const first = Math.max(0, Math.min(Math.floor(top / LINE_HEIGHT) - LINES_ABOVE, items.length - LINES_DRAWN));
  return (
    <div className="pulse-items" ref={frame} onScroll={event => setTop(event.currentTarget.scrollTop)}>
      <ul aria-label={label} style={{height: items.length * LINE_HEIGHT, paddingTop: first * LINE_HEIGHT}}>
        {items.slice(first, first + LINES_DRAWN).map((item, at) => (
          <li
            key={item.id}
            className="pulse-item"
            style={{height: LINE_HEIGHT}}
            data-item-id={item.id}
            aria-current={item === selected}
            aria-posinset={first + at + 1}
            aria-setsize={items.length}
          >
            {line(item)}
          </li>
        ))}
      </ul>
    </div>
  );
}

export const useIsCursorOn = (recordId: string): boolean =>
  useSelected(useSheet().view.cursor, cursor => cursor?.recordId === recordId);

/** J and K stay inside a list that has items, so that a held key cannot run on into the next row. */
export function useListKeys(recordId: string, {shown, selected, select}: TriageList): void {
  const disabled = !useIsCursorOn(recordId) || !selected;
  const group = 'In an open row';
  const move = (by: number): void => selected && select((shown[shown.indexOf(selected) + by] ?? selected).id);
  useCommands(
    [
      {label: 'Next item', group, keys: ['j'], disabled, repeats: true, run: () => move(1)},
      {label: 'Previous item', group, keys: ['k'], disabled, repeats: true, run: () => move(-1)},
      {label: 'Open the item', group, keys: ['o'], disabled, run: () => selected && openOutside(selected.url)},
    ],
    {priority: 1},
  );
}
