import type {Column, Sheet, SheetRecord} from '../../schema.ts';
import type {PackStates} from '../targets/cell-status.ts';
import type {Pack} from '../targets/pack.ts';

export type FilterContext = {sheet: Sheet; columns: readonly Column[]; packs: readonly Pack[]};

/** A record with the pulse states of the bundles in play. */
export type FilterRow = {record: SheetRecord; states: PackStates};

/** As much of a row as any reading looks at. */
export type ReadRow = {record: Pick<SheetRecord, 'id' | 'cells' | 'sources' | 'assigneeId'>; states: PackStates};

/**
 * One thing that is read from a row, such as a cell's folded text. The server keeps readings for every record of an
 * open sheet, so that another search or range needs no trip to Postgres.
 */
export type Reading<Value = unknown> = {
  /** Readings with one key give one value, so it names all that `of` depends on. */
  key: string;
  columnIds: readonly string[];
  /** Whether it looks at those cells' sources as well as their text. */
  withSources?: boolean;
  bundleKeys?: readonly string[];
  /** Never undefined. */
  of(row: ReadRow): Value;
};

export const keyOf = (...parts: unknown[]): string => JSON.stringify(parts);

/** What must be loaded of a row for all of these. */
export function partsRead(readings: readonly Reading[]): {cells: string[]; sources: string[]; bundleKeys: string[]} {
  const all = (part: (reading: Reading) => readonly string[] | undefined): string[] => [
    ...new Set(readings.flatMap(reading => part(reading) ?? [])),
  ];
  return {
    cells: all(({columnIds}) => columnIds),
    sources: all(({columnIds, withSources}) => (withSources ? columnIds : undefined)),
    bundleKeys: all(({bundleKeys}) => bundleKeys),
  };
}
