import type {Column} from '../../schema.ts';
import type {FilterContext} from '../filters/evaluate.ts';

const ID_HEADER = /(^|[^a-z])(id|uid|guid|uuid|ref|reference)([^a-z]|$)/i;

export const isIdHeader = (name: string): boolean => ID_HEADER.test(name.replace(/(?<=[a-z])(?=I[Dd]\b)/, ' '));

/** `keyColumnId` is what the sheet was last updated by, from a file. */
export type Keyed = {keyColumnId?: string | null};

/** The column by which the user's own system knows each record, if the sheet has one. */
export function idColumnOf({
  sheet,
  columns,
  keyColumnId,
}: Pick<FilterContext, 'sheet' | 'columns'> & Keyed): Column | undefined {
  const taken = [sheet.nameColumnId, sheet.websiteColumnId, ...Object.values(sheet.targets)];
  const key = columns.find(({id}) => id === keyColumnId && id !== sheet.nameColumnId && id !== sheet.websiteColumnId);
  return key ?? columns.find(({id, name}) => !taken.includes(id) && isIdHeader(name));
}
