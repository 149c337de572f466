import {waitingIn} from '../../../zero-schema/sheets/filters/status.ts';
import './pulse.css';
import type {CustomCellRendererProps} from 'ag-grid-react';
import type {ReactNode} from 'react';
import {hasNoData} from '../../../zero-schema/sheets/records/cell.ts';
import {hasErrors, isFailure, isLive, type PackState} from '../../../zero-schema/sheets/targets/cell-status.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {Chip} from '../../core/widgets/chip.tsx';
import {packRow} from '../../enrich/fires/pack-row.ts';
import type {Line} from '../../sheets/records/open-sheet.ts';
import {useRow, useSheet} from '../../sheets/records/sheet-context.ts';
import {openCategory} from './category.ts';
import {useFireBundle} from './use-fire-bundle.ts';

function Counts({state}: {state: PackState}): ReactNode {
  const {pending, canonical, context, discarded} = state.counts;
  const chips = Object.values(state.chips);
  const live = chips.filter(chip => isLive(chip.status)).length;
  if (state.finalized) return <Chip tone="green">Finalized · {canonical + context} kept</Chip>;
  if (live > 0) {
    return (
      <>
        {pending > 0 && <Chip tone="blue">{pending} pending</Chip>}
        <Chip tone="outline">
          Firing, {chips.length - live} of {chips.length} done
        </Chip>
      </>
    );
  }
  if (pending + canonical + context + discarded === 0) {
    if (chips.every(chip => isFailure(chip.status))) return <Chip tone="red">! Failed</Chip>;
    if (chips.every(chip => chip.status === 'cancelled')) return <Chip tone="outline">Cancelled</Chip>;
    if (hasErrors(state)) return <Chip tone="amber">Nothing, with errors</Chip>;
    return <Chip>{chips.some(chip => chip.count) ? 'Nothing new' : 'Nothing'}</Chip>;
  }
  const tally = (sign: string, count: number, word: string, tone: 'green' | 'outline' | 'grey'): ReactNode => (
    <Chip tone={tone} title={`${count} ${word}`}>
      {sign} {count}
      <span className="unseen"> {word}</span>
    </Chip>
  );
  return (
    <>
      <Chip tone={pending > 0 ? 'blue' : 'grey'}>{pending} pending</Chip>
      {tally('✓', canonical, 'canonical', 'green')}
      {tally('+', context, 'as context', 'outline')}
      {tally('✕', discarded, 'discarded', 'grey')}
    </>
  );
}

/** One category on one record. A click fires it if it is untried, and otherwise opens or closes its card. */
export function CountsCell({data, pack}: CustomCellRendererProps<Line> & {pack: Pack}): ReactNode {
  const sheet = useSheet();
  const row = useRow(data?.recordId);
  const fire = useFireBundle();
  if (!row) return null;
  const {view} = sheet;
  const {state, binding, stale} = packRow(sheet, pack, row);
  const press = (): void => {
    const open = view.open.get();
    if (state.runId === null) fire(row, pack);
    else if (open?.recordId === row.id && open.packKey === pack.key) view.open.set(null);
    else openCategory(view, row.id, pack);
  };
  let content = state.runId === null ? <Chip tone="outline">Fire</Chip> : <Counts state={state} />;
  const fromOld = waitingIn(pack, row.record, binding, state).stale;
  if (fromOld > 0) content = <Chip tone="amber">{fromOld} from the old website</Chip>;
  else if (stale && !state.finalized) content = <Chip tone="amber">Stale: for the old website</Chip>;
  if (hasNoData(row.record, binding.target?.id)) content = <Chip tone="dashed">No data</Chip>;
  return (
    <button type="button" className="pulse-counts" tabIndex={-1} onClick={press}>
      {content}
    </button>
  );
}
