import {amongRivals, distinct, type FactReader, weighed} from './fact.ts';
import {linesOf, quoteAround} from './lines.ts';
import {isSomebodyElses} from './ownership.ts';
import {standing} from './standing.ts';

/** Reads a field that brings only a pattern. Its first group is the value. */
export const patternReader =
  (pattern: RegExp): FactReader =>
  (page, {name}) => {
    const facts = linesOf(page).flatMap(line => {
      const match = line.text.match(new RegExp(pattern, pattern.flags.replace('g', '')));
      const [whole = '', value = whole] = match ?? [];
      const index = match?.index ?? 0;
      if (!value || isSomebodyElses(page, name, line, index)) return [];
      return {value, quote: quoteAround(line.text, index, index + whole.length), ...weighed(62, standing(page, line))};
    });
    return amongRivals(
      distinct(facts, ({value}) => value),
      'such values',
      10,
    );
  };
