import type {Column} from '../../../../zero-schema/schema.ts';
import {choicesOf} from '../../../../zero-schema/sheets/editing/column-rules.ts';
import {Chip, type Tone} from '../../../core/widgets/chip.tsx';
import type {CellType} from './cell-type.ts';

const TONES: readonly Tone[] = ['blue', 'green', 'amber', 'red', 'grey'];

const toneOf = (column: Column, text: string): Tone =>
  TONES[choicesOf(column).indexOf(text.trim()) % TONES.length] ?? 'dashed';

/** The choices that fit what has been typed, or all of them once one is chosen. */
function offered(column: Column, text: string): string[] {
  const choices = choicesOf(column);
  return choices.includes(text)
    ? choices
    : choices.filter(choice => choice.toLowerCase().includes(text.trim().toLowerCase()));
}

export const selectType: CellType = {
  label: 'Select',
  takesTyping: true,
  cycle(text, column, by) {
    const choices = offered(column, text);
    return choices.at((Math.max(by > 0 ? -1 : 0, choices.indexOf(text)) + by) % choices.length);
  },
  Display({text, column}) {
    const tone = toneOf(column, text);
    return (
      <Chip tone={tone} title={tone === 'dashed' ? 'Not one of this column’s choices' : undefined}>
        {text}
      </Chip>
    );
  },
  Aid({text, column, save}) {
    const choices = offered(column, text);
    if (choices.length === 0) return <p className="muted">Not one of this column’s choices. It is kept as typed.</p>;
    return choices.map(choice => (
      <button
        key={choice}
        type="button"
        className="editor-choice"
        aria-pressed={choice === text}
        onClick={() => save(choice)}
      >
        <Chip tone={toneOf(column, choice)}>{choice}</Chip>
      </button>
    ));
  },
};
