import {phoneOf} from '../../../../zero-schema/sheets/records/cell-values.ts';
import type {CellType} from './cell-type.ts';
import {Misfit} from './misfit.tsx';

export const phoneType: CellType = {
  label: 'Phone',
  takesTyping: true,
  Display: ({text}) =>
    phoneOf(text) === null ? <Misfit text={text} why="Not one phone number" /> : <span className="clip">{text}</span>,
  Aid({text}) {
    const number = phoneOf(text);
    if (number === null) return text.trim() && <p className="muted">Not one phone number. It is kept as typed.</p>;
    return (
      <a className="clip" href={`tel:${number}`}>
        Call {number}
      </a>
    );
  },
};
