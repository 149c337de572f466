import type {Column} from '../../schema.ts';
import type {FilterContext} from '../filters/evaluate.ts';

const ID_HEADER = /(^|[^a-z])(id|uid|guid|uuid|ref|reference)([^a-z]|$)/i;

export const isIdHeader = (name: string): boolean => ID_HEADER.test(name.replace(/(?<=[a-z])(?=I[Dd]\b)/, ' '));

/** The column by which the user's own system knows each record, if the sheet has one. */
export function idColumnOf({sheet, columns}: Pick<FilterContext, 'sheet' | 'columns'>): Column | undefined {
  const taken = [sheet.nameColumnId, sheet.websiteColumnId, ...Object.values(sheet.targets)];
  return columns.find(({id, name}) => !taken.includes(id) && isIdHeader(name));
}
