import type {CustomInnerHeaderProps} from 'ag-grid-react';
import {ChevronLeft, ChevronRight} from 'lucide-react';
import type {ReactNode} from 'react';
import {DataHeader} from '../../sheets/grid/headers.tsx';
import {packsFilling} from '../../sheets/records/in-hand.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useCoverage} from '../../sheets/records/use-count.ts';
import {useViewState} from '../../sheets/records/view-state.ts';

/** A filled column's name, how much of it is filled, and the button that unfolds its connectors. */
export function FilledHeader(header: CustomInnerHeaderProps): ReactNode {
  const sheet = useSheet();
  const [, update] = useViewState();
  const columnId = header.column.getColId();
  const {filled = 0, total, words} = useCoverage(columnId);
  const packs = packsFilling(sheet, columnId);
  const isUnfolded = packs.some(pack => pack === sheet.unfolded);
  function toggle(): void {
    const key = (packs.find(pack => pack.key === sheet.view.packKey.get()) ?? packs[0])?.key ?? null;
    sheet.view.packKey.set(key);
    update({unfoldedKey: isUnfolded ? null : key});
  }
  return (
    <span className="filled-header">
      <DataHeader {...header} counted={false}>
        <button
          type="button"
          className="unfold"
          tabIndex={-1}
          aria-label={`Unfold ${header.displayName}`}
          aria-expanded={isUnfolded}
          title={isUnfolded ? 'Fold its connectors away (Shift Z)' : 'Show where it looks (Shift Z)'}
          onClick={toggle}
        >
          {isUnfolded ? <ChevronLeft size={13} /> : <ChevronRight size={13} />}
        </button>
        <span className="header-note">{words}</span>
      </DataHeader>
      <span className="filled-bar" aria-hidden>
        <span style={{width: `${(100 * filled) / (total || 1)}%`}} />
      </span>
    </span>
  );
}
