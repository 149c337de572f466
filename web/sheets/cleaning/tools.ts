import type {ReactNode} from 'react';
import type {Column} from '../../../zero-schema/schema.ts';
import type {Cleaning} from '../../../zero-schema/sheets/cleaning/cleaning.ts';

export type Tool = Cleaning['kind'];

export const TOOLS: readonly {tool: Tool; label: string}[] = [
  {tool: 'replace', label: 'Find and replace'},
  {tool: 'tidy', label: 'Trim and change case'},
  {tool: 'split', label: 'Split a column'},
  {tool: 'join', label: 'Join columns'},
  {tool: 'unify', label: 'Group near-equal values'},
];

export type ToolProps = {
  column: Column;
  /** The columns that a tool for several at once works on. */
  columnIds: string[];
  /** Shows the preview and the button for a cleaning, or a sentence saying what it still lacks. */
  finish(cleaning: Cleaning | string): ReactNode;
};
