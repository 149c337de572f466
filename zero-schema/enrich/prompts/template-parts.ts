import {fillTemplate, type Subject, tokensIn, tokenValue} from '../fires/templates.ts';

/** A stretch of a filled template. `token` is set where the text came from the record. */
export type Part = {at: number; text: string; token?: string; unbound?: boolean};

/** Stored text cannot hold this character, so it can mark where values go. */
const GAP = '\0';

/** The text that `fillTemplate` makes, in stretches that say where each came from. */
export function templateParts(template: string, subject: Subject): Part[] {
  const tokens = tokensIn(template);
  const plain = fillTemplate(template, subject, () => GAP).split(GAP);
  return plain.flatMap((text, index): Part[] => {
    const token = tokens[index];
    if (token === undefined) return [{at: 2 * index, text}];
    const value = tokenValue(token, subject);
    return [
      {at: 2 * index, text},
      {at: 2 * index + 1, text: value ?? '', token, unbound: value === undefined},
    ];
  });
}
