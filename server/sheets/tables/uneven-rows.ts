import {isFilled, type Row} from './grid.ts';
import {listed} from './phrases.ts';

/** Points out the lines of a text file whose values may have slipped. All of them are kept. */
export function watchUnevenRows({cells: headers}: Row): {see(record: Row): void; warnings(): string[]} {
  const named = headers.findLastIndex(isFilled) + 1;
  const [long, short]: [number[], number[]] = [[], []];
  return {
    see({number, cells}) {
      if (cells.length > headers.length && cells.slice(headers.length).some(isFilled)) long.push(number);
      if (cells.length < named) short.push(number);
    },
    warnings: () => [
      ...(long.length > 0
        ? [`There are more values than headers on ${listed('line', long)}. A separator inside a value may need quotes.`]
        : []),
      ...(short.length > 0
        ? [`There are fewer values than headers on ${listed('line', short)}. The last cells were left empty.`]
        : []),
    ],
  };
}
