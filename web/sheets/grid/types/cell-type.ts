import type {ComponentType} from 'react';
import type {Column} from '../../../../zero-schema/schema.ts';

type DisplayProps = {
  text: string;
  column: Column;
  /** Absent while the sheet cannot be changed. */
  save?(text: string): void;
};

type AidProps = {text: string; column: Column; setText(text: string): void; save(text: string): void};

/** How one type of column looks and is edited. The text beneath is the same for all. */
export type CellType = {
  label: string;
  Display: ComponentType<DisplayProps>;
  /** Stands under the editor's text box. */
  Aid: ComponentType<AidProps>;
  /** Typing over the cell starts an edit. Otherwise letters are commands. */
  takesTyping: boolean;
  /** What Enter and Space make of the text, in place of opening the editor. */
  toggle?(text: string): string | undefined;
  /** What the up and down arrows make of the text in the editor. */
  cycle?(text: string, column: Column, by: number): string | undefined;
};
