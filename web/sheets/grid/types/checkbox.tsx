import {isChecked} from '../../../../zero-schema/sheets/records/cell-values.ts';
import type {CellType} from './cell-type.ts';
import {Misfit} from './misfit.tsx';

/** Other text is left for the editor, so that a stray key cannot replace it. */
function toggle(text: string): string | undefined {
  const checked = isChecked(text);
  return checked === null ? undefined : checked ? 'no' : 'yes';
}

export const checkboxType: CellType = {
  label: 'Checkbox',
  takesTyping: true,
  toggle,
  Display({text, column, save}) {
    const next = toggle(text);
    if (next === undefined) return <Misfit text={text} why="Neither yes nor no" />;
    return (
      <input
        type="checkbox"
        tabIndex={-1}
        aria-label={column.name}
        checked={next === 'no'}
        disabled={!save}
        onChange={() => save?.(next)}
      />
    );
  },
  Aid: () => <p className="muted">“yes” ticks it, and “no” or nothing leaves it clear.</p>,
};
