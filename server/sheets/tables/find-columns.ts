import {MAX_COLUMNS} from '../../../zero-schema/core/limits.ts';
import {isFilled, type Row, tooManyColumns} from './grid.ts';
import {isWebsite} from './guess-columns.ts';
import {listed, quoted} from './phrases.ts';

/** Which of a file's columns hold anything, and which hold links whose words hide their address. */
export type ColumnUse = {filled: boolean[]; linked: Set<number>};

export type Columns = {columns: string[]; hiddenColumns: string[]; valuesOf(record: Row): string[]};

export function noteUse({filled, linked}: ColumnUse, {cells, links}: Row): void {
  for (let index = 0; index < cells.length; index++) filled[index] ||= isFilled(cells[index]);
  for (const index of links?.keys() ?? []) linked.add(index);
}

function uniqueNames(given: string[], headed: boolean, warnings: string[]): string[] {
  const taken = new Set(given);
  const seen = new Set<string>();
  const invented: string[] = [];
  const renamed: string[] = [];
  const names = given.map((header, index) => {
    if (header !== '' && !seen.has(header)) {
      seen.add(header);
      return header;
    }
    const base = header || `Column ${index + 1}`;
    let name = base;
    for (let copy = 2; taken.has(name); copy++) name = `${base} (${copy})`;
    taken.add(name);
    (header ? renamed : invented).push(quoted(name));
    return name;
  });
  if (headed && invented.length > 0)
    warnings.push(`Values with no header were kept, in ${listed('column', invented)}.`);
  if (renamed.length > 0) warnings.push(`Repeated headers were numbered: see ${listed('column', renamed)}.`);
  return names;
}

/** A column of links holds the plain addresses too. */
function linkIn({cells, links}: Row, index: number): string {
  const text = cells[index] ?? '';
  return links?.get(index) ?? (isWebsite(text) ? text : '');
}

/** The columns that have a header or a value, and after them one for the addresses of each column of links. */
export function findColumns(
  header: Row | null,
  use: ColumnUse,
  hidden: ReadonlySet<number> | undefined,
  warnings: string[],
): Columns {
  const headers = header?.cells.map(cell => cell.trim()) ?? [];
  const width = Math.max(headers.length, use.filled.length);
  const used = [...Array(width).keys()].filter(index => headers[index] || use.filled[index]);
  const linked = [...use.linked].sort((a, b) => a - b);
  if (used.length + linked.length > MAX_COLUMNS) throw tooManyColumns('this worksheet, counting its links');
  const sources = linked.map(index => headers[index] || `Column ${index + 1}`);
  for (const source of sources)
    warnings.push(`The links behind the text of ${quoted(source)} were put in a column of their own.`);

  const given = [...used.map(index => headers[index] ?? ''), ...sources.map(source => `${source} link`)];
  const columns = uniqueNames(given, header !== null, warnings);
  const isComplete = used.length === width && linked.length === 0;
  return {
    columns,
    hiddenColumns: columns.filter((_, at) => hidden?.has(used[at] ?? -1)),
    valuesOf: record =>
      isComplete && record.cells.length === width
        ? record.cells
        : [...used.map(index => record.cells[index] ?? ''), ...linked.map(index => linkIn(record, index))],
  };
}
