import * as v from 'valibot';
import {Id} from '../verbs/args.ts';
import {defineVerb, returns} from '../verbs/verb.ts';

export type Reversal = {
  /** The summary of the event that was undone or redone. */
  summary: string;
  reversed: number;
  /** Changes left alone because somebody has changed the same thing since. */
  skipped: number;
  recordId: string | null;
  /** Set when the step was an edit of cells: with `recordId`, the first of them. */
  columnId: string | null;
  /** False when it goes on in the background. The counts are then only those so far. */
  finished: boolean;
};

export const undo = defineVerb({
  name: 'edit.undo',
  description: "Undoes the caller's last change on a sheet, skipping whatever has been changed since.",
  role: 'editor',
  effect: 'edit',
  args: v.object({sheetId: Id}),
  returns: returns<Reversal>(),
});

export const redo = defineVerb({
  name: 'edit.redo',
  description: 'Redoes what the caller last undid on a sheet, skipping whatever has been changed since.',
  role: 'editor',
  effect: 'edit',
  args: v.object({sheetId: Id}),
  returns: returns<Reversal>(),
});
