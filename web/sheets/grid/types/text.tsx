import type {CellType} from './cell-type.ts';

const SHOWN_LENGTH = 400;

export const textType: CellType = {
  label: 'Text',
  takesTyping: true,
  Display: ({text}) => <span className="clip">{text.slice(0, SHOWN_LENGTH).replace(/\r?\n/g, ' ↵ ')}</span>,
  Aid: ({text}) =>
    text.includes('\n') || text.length > 40 ? (
      <p className="muted">Enter saves. Shift+Enter starts a new line.</p>
    ) : null,
};
