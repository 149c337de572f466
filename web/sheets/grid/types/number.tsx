import type {Column} from '../../../../zero-schema/schema.ts';
import {numberOf} from '../../../../zero-schema/sheets/records/cell-values.ts';
import {NOTATION_WORDS, notationOf} from '../../../../zero-schema/sheets/records/notation.ts';
import type {CellType} from './cell-type.ts';
import {Misfit} from './misfit.tsx';

function whyNot(text: string, column: Column): string {
  const notation = notationOf(column);
  return notation && numberOf(text) !== null ? `This column is read as ${NOTATION_WORDS[notation]}` : 'Not a number';
}

export const numberType: CellType = {
  label: 'Number',
  takesTyping: true,
  Display: ({text, column}) =>
    numberOf(text, notationOf(column)) === null ? (
      <Misfit text={text} why={whyNot(text, column)} />
    ) : (
      <span className="clip figure">{text}</span>
    ),
  Aid({text, column}) {
    const value = numberOf(text, notationOf(column));
    if (!text.trim() || String(value) === text) return null;
    return (
      <p className="muted">{value === null ? `${whyNot(text, column)}. It is kept as typed.` : `Sorts as ${value}`}</p>
    );
  },
};
