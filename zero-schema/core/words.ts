/** One formatter, because making one costs far more than using it. */
const FIGURES = new Intl.NumberFormat('en');

export const figure = (count: number): string => FIGURES.format(count);

/** Such as "1 record" or "1,200 records". */
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${figure(count)} ${count === 1 ? one : many}`;
