import {fieldOf} from '../../sheets/fields/fields.ts';
import type {FilterContext, FilterRow} from '../../sheets/filters/evaluate.ts';
import {type Waiting, waitingIn} from '../../sheets/filters/status.ts';
import {bindPack} from '../../sheets/targets/binding.ts';
import type {Bundle, Pack} from '../../sheets/targets/pack.ts';

export type ToReview = Waiting & {packKey: string};

/** For any row, the packs that still wait for a decision. The queue and its count share this rule. */
export function packsToReview({sheet, columns}: FilterContext, bundle: Bundle): (row: FilterRow) => ToReview[] {
  const bound = bundle.packs.map(pack => ({pack, binding: bindPack(pack, sheet, columns)}));
  return ({record, states}) =>
    bound
      .filter(({pack}) => pack.key in states)
      .flatMap(({pack, binding}) => {
        const state = states[pack.key];
        const waiting = state && waitingIn(pack, record, binding, state);
        return waiting && waiting.pending + waiting.stale > 0 ? {packKey: pack.key, ...waiting} : [];
      });
}

/** No pack has this key. */
const EVERY_COLUMN = '*';

export const isEveryColumn = ({key}: Bundle): boolean => key === EVERY_COLUMN;

/** All packs as one bundle, but for those whose column was deleted: values as their columns stand, then stories. */
export function everyColumn({sheet, columns, packs}: FilterContext): Bundle {
  const place = ({key}: Pack): number =>
    key in sheet.targets ? columns.findIndex(({id}) => id === sheet.targets[key]) : columns.length;
  const isStory = (pack: Pack): number => Number(fieldOf(pack).reads.by === 'articles');
  const live = packs.filter(pack => place(pack) >= 0).sort((a, b) => isStory(a) - isStory(b) || place(a) - place(b));
  return {key: EVERY_COLUMN, name: 'Every column', packs: live};
}
