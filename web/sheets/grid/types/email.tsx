import {emailOf} from '../../../../zero-schema/sheets/records/cell-values.ts';
import type {CellType} from './cell-type.ts';
import {Misfit} from './misfit.tsx';

export const emailType: CellType = {
  label: 'E-mail',
  takesTyping: true,
  Display: ({text}) =>
    emailOf(text) === null ? <Misfit text={text} why="Not one e-mail address" /> : <span className="clip">{text}</span>,
  Aid({text}) {
    const address = emailOf(text);
    if (address === null) return text.trim() && <p className="muted">Not one e-mail address. It is kept as typed.</p>;
    // Encoded, so that an address cannot carry a subject or a second recipient.
    return (
      <a className="clip" href={`mailto:${address.toWellFormed().split('@').map(encodeURIComponent).join('@')}`}>
        Write to {address}
      </a>
    );
  },
};
