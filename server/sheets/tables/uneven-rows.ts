import {isFilled, type Row} from './grid.ts';
import {listed} from './phrases.ts';

const lines = (rows: Row[]): string =>
  listed(
    'line',
    rows.map(row => row.number),
  );

/** Points out the lines of a text file whose values may have slipped. All of them are kept. */
export function unevenRowWarnings({cells: headers}: Row, records: Row[]): string[] {
  const warnings: string[] = [];
  const long = records.filter(({cells}) => cells.length > headers.length && cells.slice(headers.length).some(isFilled));
  if (long.length > 0)
    warnings.push(`There are more values than headers on ${lines(long)}. A separator inside a value may need quotes.`);
  const named = headers.findLastIndex(isFilled) + 1;
  const short = records.filter(({cells}) => cells.length < named);
  if (short.length > 0)
    warnings.push(`There are fewer values than headers on ${lines(short)}. The last cells were left empty.`);
  return warnings;
}
