import {ChevronDown} from 'lucide-react';
import {type ReactNode, useMemo} from 'react';
import {useSearchParams} from 'wouter';
import {bundlesOf} from '../../../zero-schema/packs.ts';
import {everyColumn, isEveryColumn} from '../../../zero-schema/review/queue/reviewable.ts';
import type {Bundle} from '../../../zero-schema/sheets/targets/pack.ts';
import {Menu, MenuItem} from '../../core/widgets/menu.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {queryWith} from '../../sheets/records/view-state.ts';

/** What the queue goes through: the pack in focus, the one chosen under "By column", or else every column. */
export function useReviewed(): Bundle {
  const {sheet, columns, packs, bundle, isFocused} = useSheet();
  const by = useSearchParams()[0].get('by');
  return useMemo(
    () => (isFocused ? bundle : (bundlesOf(packs).find(({key}) => key === by) ?? everyColumn({sheet, columns, packs}))),
    [sheet, columns, packs, bundle, isFocused, by],
  );
}

export function ReviewScope(): ReactNode {
  const {packs, filled, bundle, isFocused} = useSheet();
  const [, setParams] = useSearchParams();
  const isWhole = isEveryColumn(bundle);
  const choose = (key: string | null): void =>
    setParams(queryWith(isFocused && key ? {pack: key} : {pack: null, by: key}), {replace: true});
  const choices = bundlesOf(packs).filter(each => each.packs.some(pack => filled.includes(pack)));
  const trigger = (
    <button type="button" aria-pressed={!isWhole} disabled={choices.length === 0}>
      By column{!isWhole && `: ${bundle.name}`} <ChevronDown size={14} />
    </button>
  );
  return (
    <fieldset className="segments" aria-label="Order of review">
      <button type="button" aria-pressed={isWhole} onClick={() => choose(null)}>
        By organisation
      </button>
      <Menu trigger={trigger}>
        {choices.map(({key, name}) => (
          <MenuItem key={key} onSelect={() => choose(key)}>
            {name}
          </MenuItem>
        ))}
      </Menu>
    </fieldset>
  );
}
