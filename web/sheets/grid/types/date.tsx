import {dateOf} from '../../../../zero-schema/sheets/records/cell-values.ts';
import {notationOf} from '../../../../zero-schema/sheets/records/notation.ts';
import type {CellType} from './cell-type.ts';
import {Misfit} from './misfit.tsx';

const DAY = new Intl.DateTimeFormat('en-GB', {dateStyle: 'medium', timeZone: 'UTC'});
const UNCLEAR = 'Not clearly one date: write it as 2026-03-04, or say in the column’s menu how its dates are read';

export const dateType: CellType = {
  label: 'Date',
  takesTyping: true,
  Display({text, column}) {
    const day = dateOf(text, notationOf(column));
    if (day === null) return <Misfit text={text} why={UNCLEAR} />;
    return (
      <span className="clip" title={text}>
        {DAY.format(day)}
      </span>
    );
  },
  Aid({text, column, setText}) {
    const day = dateOf(text, notationOf(column));
    return (
      <>
        <input
          className="input"
          type="date"
          aria-label="Pick a date"
          value={day === null ? '' : new Date(day).toISOString().slice(0, 10)}
          onChange={event => event.target.value && setText(event.target.value)}
        />
        {day === null && text.trim() && <p className="muted">{UNCLEAR}.</p>}
      </>
    );
  },
};
