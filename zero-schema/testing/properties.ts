import * as fc from 'fast-check';

/** Checks a property on the same values every time. */
export const holds = (inputs: fc.Arbitrary<unknown>[], check: (...values: never[]) => unknown, numRuns = 500) =>
  fc.assert(
    fc.asyncProperty(fc.tuple(...inputs), async values => void (await check(...(values as never[])))),
    {seed: 7, numRuns},
  );

/** Text put together from the pieces that mean something to a parser, which random letters would seldom hit. */
export const scraps = (...pieces: string[]) =>
  fc.string({unit: fc.constantFrom(...pieces), maxLength: 12, size: 'max'});

/** Midnight UTC on a day from 1991 to 2089. */
export const anyDay = fc.integer({min: 0, max: 36_000}).map(days => new Date(Date.UTC(1991, 0, 1 + days)));
