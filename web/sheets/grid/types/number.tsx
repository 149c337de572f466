import {numberOf} from '../../../../zero-schema/sheets/records/cell-values.ts';
import type {CellType} from './cell-type.ts';
import {Misfit} from './misfit.tsx';

export const numberType: CellType = {
  label: 'Number',
  takesTyping: true,
  Display: ({text}) =>
    numberOf(text) === null ? <Misfit text={text} why="Not a number" /> : <span className="clip figure">{text}</span>,
  Aid({text}) {
    const value = numberOf(text);
    if (!text.trim() || String(value) === text) return null;
    return <p className="muted">{value === null ? 'Not a number. It is kept as typed.' : `Sorts as ${value}`}</p>;
  },
};
