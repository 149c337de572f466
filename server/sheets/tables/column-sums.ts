/** A figure may have a point or a comma for decimals, so each is read both ways. */
const NOISES = [/[^\d.-]/g, /[^\d,-]/g];
const WHOLE_NUMBER = /^\d*$/;
const DIGIT = /\d/;

const amountIn = (cell: string, noise: RegExp): number =>
  Number(WHOLE_NUMBER.test(cell) ? cell : cell.replace(noise, '').replace(',', '.')) || 0;

type Sum = {total: number; parts: number};

/** What each column of some rows adds up to. */
export class ColumnSums {
  rowCount = 0;
  /** By column, and then by the way of reading. */
  readonly #sums: Sum[][] = [];

  /** Adds one row to several sums, so that its figures are read once. */
  static add(cells: readonly string[], targets: readonly ColumnSums[]): void {
    for (const target of targets) target.rowCount++;
    cells.forEach((cell, column) => {
      if (!DIGIT.test(cell)) return;
      NOISES.forEach((noise, way) => {
        const amount = amountIn(cell, noise);
        if (amount !== 0) for (const target of targets) target.#include(column, way, amount);
      });
    });
  }

  #include(column: number, way: number, amount: number): void {
    this.#sums[column] ??= NOISES.map(() => ({total: 0, parts: 0}));
    const sum = this.#sums[column][way];
    if (!sum) return;
    sum.total += amount;
    sum.parts++;
  }

  /** Whether this figure is the sum of two or more in the column. */
  addsUpTo(column: number, figure: string): boolean {
    return NOISES.some((noise, way) => {
      const {total = 0, parts = 0} = this.#sums[column]?.[way] ?? {};
      return parts > 1 && Math.abs(total - amountIn(figure, noise)) < 0.011;
    });
  }
}
