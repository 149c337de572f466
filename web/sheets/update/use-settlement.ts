import {useState} from 'react';
import type {UpdateLine, UpdatePreview} from '../../../zero-schema/sheets/update/preview.ts';

type Answers = {
  /** The mark of the conflicts that `all` and `columns` were given for. */
  seen?: string;
  all: boolean;
  columns: Record<string, boolean>;
  cells: Record<string, {columnId: string; takes: boolean}>;
};

export type Settlement = {
  args: {overwrite: boolean; overwriteColumns: Record<string, boolean>; overwriteCells: Record<string, boolean>};
  /** The conflicts have changed under an answer for all or for a column, which has lapsed. */
  hasLapsed: boolean;
  takes(conflict: UpdateLine): boolean;
  /** The one answer that all conflicts of a column, or of the sheet, have. */
  answerFor(columnId?: string): boolean | undefined;
  settleCell(conflict: UpdateLine, takes: boolean): void;
  /** Without a column, it settles them all. */
  settleMany(columnId: string | undefined, takes: boolean): void;
};

/** Which conflicts take the file's value. An answer never reaches a conflict that arose after it was given. */
export function useSettlement(preview: UpdatePreview | undefined): Settlement {
  const [given, setGiven] = useState<Answers>({all: false, columns: {}, cells: {}});
  const seen = preview?.seen;
  const isCurrent = given.seen === seen;
  const answers = isCurrent ? given : {...given, seen, all: false, columns: {}};
  const {all, columns, cells} = answers;
  const ofColumn = (columnId = ''): boolean => columns[columnId] ?? all;

  function answerFor(columnId?: string): boolean | undefined {
    const found = new Set<boolean>();
    for (const [id, count] of Object.entries(preview?.conflicts ?? {})) {
      if (columnId !== undefined && id !== columnId) continue;
      const single = Object.values(cells).filter(cell => cell.columnId === id);
      for (const {takes} of single) found.add(takes);
      if (single.length < count) found.add(ofColumn(id));
    }
    return found.size === 1 ? [...found][0] : undefined;
  }
  return {
    args: {
      overwrite: all,
      overwriteColumns: columns,
      overwriteCells: Object.fromEntries(Object.entries(cells).map(([id, {takes}]) => [id, takes])),
    },
    hasLapsed: !isCurrent && (given.all || Object.values(given.columns).includes(true)),
    takes: ({id = '', columnId}) => cells[id]?.takes ?? ofColumn(columnId),
    answerFor,
    settleCell: ({id = '', columnId = ''}, takes) => setGiven({...answers, cells: {...cells, [id]: {columnId, takes}}}),
    settleMany(columnId, takes) {
      if (columnId === undefined) return setGiven({seen, all: takes, columns: {}, cells: {}});
      const others = Object.entries(cells).filter(([, cell]) => cell.columnId !== columnId);
      setGiven({...answers, columns: {...columns, [columnId]: takes}, cells: Object.fromEntries(others)});
    },
  };
}
