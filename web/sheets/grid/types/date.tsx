import {dateOf} from '../../../../zero-schema/sheets/records/cell-values.ts';
import type {CellType} from './cell-type.ts';
import {Misfit} from './misfit.tsx';

const DAY = new Intl.DateTimeFormat('en-GB', {dateStyle: 'medium', timeZone: 'UTC'});
const UNCLEAR = 'Not clearly one date: write it as 2026-03-04 or 4 March 2026';

export const dateType: CellType = {
  label: 'Date',
  takesTyping: true,
  Display({text}) {
    const day = dateOf(text);
    if (day === null) return <Misfit text={text} why={UNCLEAR} />;
    return (
      <span className="clip" title={text}>
        {DAY.format(day)}
      </span>
    );
  },
  Aid({text, setText}) {
    const day = dateOf(text);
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
