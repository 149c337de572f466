import {filledCells, type Grid, isFilled, type Row} from './grid.ts';
import {listed, quoted} from './phrases.ts';

const TOTAL =
  /^(?:(?:grand |sub-?)?totals?|sum|summe|gesamt|insgesamt|totale|totaal|totalt|suma|razem|celkem|итого)\s*:?$/i;
const UNIT = /^(?:[([].{1,20}[)\]]|[%€$£#-]|°?[a-zµ]{1,3}(?:\/[a-z]{1,3})?|EUR|USD|GBP|count|units?|years?|text)$/;
const NUMBER = /^[-+]?\d[\d.,\s]*$/;

/** Units stand over numbers, in a row that has no number of its own. */
function isUnitsRow(row: Row, below: Row[]): boolean {
  if (below.length < 2 || !filledCells(row).every(cell => UNIT.test(cell.trim()))) return false;
  return row.cells.some((cell, index) => isFilled(cell) && below.some(other => NUMBER.test(other.cells[index] ?? '')));
}

/** Points out rows that may not be records, or whose values may have slipped. All of them are kept. */
export function oddRowWarnings(header: Row, records: Row[], unit: Grid['unit']): string[] {
  const warnings: string[] = [];
  const note = (rows: Row[], message: (places: string) => string): void => {
    if (rows.length > 0)
      warnings.push(
        message(
          listed(
            unit,
            rows.map(row => row.number),
          ),
        ),
      );
  };
  const {cells: headers} = header;

  if (unit === 'line') {
    const long = records.filter(
      ({cells}) => cells.length > headers.length && cells.slice(headers.length).some(isFilled),
    );
    note(
      long,
      places => `There are more values than headers on ${places}. A separator inside a value may need quotes.`,
    );
    const named = headers.findLastIndex(isFilled) + 1;
    const short = records.filter(({cells}) => cells.length < named);
    note(short, places => `There are fewer values than headers on ${places}. The last cells were left empty.`);
  }
  const repeats = records.filter(({cells}) => headers.every((cell, index) => cell === (cells[index] ?? '')));
  note(repeats, places => `The headers appear again on ${places}, kept among the records.`);

  const units = records.slice(0, 1).filter(row => isUnitsRow(row, records.slice(1, 20)));
  note(units, places => `The first record, on ${places}, looks like a row of units. It was kept.`);
  for (const last of records.slice(-1)) {
    const [label = ''] = filledCells(last);
    if (TOTAL.test(label.trim()))
      note(
        [last],
        places => `The last record, ${quoted(label)} on ${places}, looks like a row of totals. It was kept.`,
      );
  }
  return warnings;
}
