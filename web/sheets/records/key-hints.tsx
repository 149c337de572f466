import type {ReactNode} from 'react';
import {commandSets} from '../../core/commands/commands.ts';
import {keyWords} from '../../core/commands/keys.ts';
import {useSelected, useStore} from '../../core/widgets/store.ts';
import {CELL_TYPES} from '../grid/types/cell-types.ts';
import {isDeciding, packsFilling} from './in-hand.tsx';
import {useSheet} from './sheet-context.ts';

type Hints = readonly (readonly [keys: string, does: string])[];

const UNDO = [keyWords('mod+z'), 'undo'] as const;
const WHILE_EDITING: Hints = [
  ['Enter', 'save'],
  ['Esc', 'cancel'],
];
const ON_DATA: Hints = [
  ['Type', 'to replace'],
  ['Enter', 'edit'],
  ['Space', 'its page'],
  ['Home ←', 'to the row number, where letters are commands'],
  UNDO,
];
const ON_FILLED: Hints = [
  ['Enter', 'evidence'],
  ['Type', 'to replace'],
  ['F2', 'edit'],
  ['Space', 'its page'],
  [keyWords('mod+.'), 'only this column'],
  UNDO,
];

/** Only the keys that work where the cursor is. `isGrid` is false on a page that has no cursor. */
export function KeyHints({hints, isGrid}: {hints: Hints; isGrid: boolean}): ReactNode {
  const sheet = useSheet();
  const {view, columns, readOnly} = sheet;
  useSelected(view.open, open => open?.recordId);
  const decides = useSelected(view.cursor, cursor => isDeciding(sheet, cursor));
  const isEditing = useStore(view.typing);
  const column = useSelected(view.cursor, cursor => columns.find(({id}) => id === cursor?.columnId));
  const offered = useSelected(commandSets, sets =>
    sets.flatMap(({commands}) => commands.current.flatMap(({keys = []}) => keys)).join(' '),
  ).split(' ');
  const works = ([keys]: Hints[number]): boolean =>
    !/^[A-Z]\b/.test(keys) || offered.includes(keys.charAt(0).toLowerCase());
  const takesTyping = isGrid && column && !readOnly && !decides && CELL_TYPES[column.type].takesTyping;
  const onData = !sheet.isFocused && packsFilling(sheet, column?.id).length > 0 ? ON_FILLED : ON_DATA;
  const shown: Hints = isEditing ? WHILE_EDITING : takesTyping ? onData : [...hints.filter(works), ['?', 'all keys']];
  return shown.map(([keys, does]) => (
    <span key={keys}>
      <kbd>{keys}</kbd> {does}
    </span>
  ));
}
