import * as v from 'valibot';
import {Text} from '../../core/verbs/args.ts';
import {type Filter, FilterSchema, type Sort, SortSchema} from '../../sheets/filters/filter.ts';

/** Called as a verb is, but only in chat: it changes one person's screen and nothing that is stored. */
export const GRID_SHOW = 'grid.show';

/** A part that is left out stays as it is, and an empty one is cleared. */
export const GridChangeSchema = v.object({
  filter: v.optional(FilterSchema),
  sort: v.optional(SortSchema),
  search: v.optional(v.pipe(Text, v.trim(), v.maxLength(200, 'is longer than 200 characters'))),
});
export type GridChange = v.InferOutput<typeof GridChangeSchema>;

export type GridView = {filter: Filter; sort: Sort};

const isSearch = ({kind}: Filter[number]): boolean => kind === 'search';

export function changedView(view: GridView, {filter, sort = view.sort, search}: GridChange): GridView {
  const kept = filter?.find(isSearch) ?? view.filter.find(isSearch);
  const searching: Filter =
    search === undefined ? (kept ? [kept] : []) : search ? [{kind: 'search', text: search}] : [];
  return {filter: [...(filter ?? view.filter).filter(each => !isSearch(each)), ...searching], sort};
}
