import './batches.css';
import {ChevronDown, Lock} from 'lucide-react';
import {type ReactNode, useMemo, useState} from 'react';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import {type Batch, firedRows} from '../../../zero-schema/enrich/batches/batch.ts';
import {compileFilter} from '../../../zero-schema/sheets/filters/evaluate.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Menu, MenuItem} from '../../core/widgets/menu.tsx';
import {useSelected} from '../../core/widgets/store.ts';
import {useCount, useSheet} from '../../sheets/records/sheet-context.ts';
import {useViewState} from '../../sheets/records/view-state.ts';
import {AcceptBestDialog} from './accept-best-dialog.tsx';
import {BatchCounts, countFilter} from './batch-counts.tsx';
import {BulkDialog} from './bulk-dialog.tsx';
import {HistoryDialog} from './history-dialog.tsx';
import {canRetry, RetryDialog} from './retry-dialog.tsx';
import {useBatches, useGate} from './use-batches.ts';

/** The selected rows, or the visible ones that have a hole to fill. A list can always be gathered again. */
function useRowsWords(): string {
  const {sheet, columns, packs, bundle, view} = useSheet();
  const [{filter}] = useViewState();
  const passes = useMemo(() => {
    const holes: Filter = [{kind: 'status', bundleKey: bundle.key, is: 'missing'}];
    const isList = bundle.packs.some(pack => pack.shape === 'list');
    return compileFilter(isList ? filter : [...filter, ...holes], {sheet, columns, packs});
  }, [filter, bundle, sheet, columns, packs]);
  const visible = useCount(passes);
  const selected = useSelected(view.selection, selection => selection?.recordIds.length ?? 0);
  return selected > 1 ? `${figure(selected)} selected` : counted(visible, 'row');
}

function LastFire({batch, onRetry}: {batch: Batch; onRetry(): void}): ReactNode {
  if (firedRows(batch) === 0) return null;
  return (
    <output className="muted batch-active" aria-label="Active fire" aria-live="off">
      <span className="batch-words">
        <BatchCounts batch={batch} />
        {batch.spent > 0 && ` · ${counted(batch.spent, 'credit')}`}
        {batch.capped > 0 && batch.status !== 'running' && (
          <>
            {' · '}
            <button type="button" className="link" title="A cap kept these rows from a paid step" onClick={onRetry}>
              {figure(batch.capped)} capped
            </button>
          </>
        )}
      </span>
    </output>
  );
}

function BulkControls(): ReactNode {
  const {readOnly, bundle} = useSheet();
  const {shown, follow} = useBatches();
  const gate = useGate();
  const rows = useRowsWords();
  const [open, setOpen] = useState<'fire' | 'best' | 'retry' | 'history'>();
  const close = (): void => setOpen(undefined);
  const group = 'Bulk fire';
  const more = [
    {
      label: 'Accept the best candidates…',
      disabled: readOnly !== null || bundle.packs.every(pack => pack.want === 'text'),
      run: () => setOpen('best'),
    },
    {
      label: 'Show the errors',
      disabled: !shown?.errors,
      run: () => shown && follow(shown, countFilter(shown, 'errors')),
    },
    {
      label: 'Retry the failures…',
      disabled: readOnly !== null || !shown || !canRetry(shown),
      run: () => setOpen('retry'),
    },
    {label: 'Fire history', run: () => setOpen('history')},
  ];
  useCommands([
    {label: 'Fire on many rows…', group, keys: ['shift+b'], disabled: readOnly !== null, run: () => setOpen('fire')},
    ...more.map(command => ({...command, group})),
  ]);
  const look = gate || readOnly ? undefined : 'primary';
  return (
    <>
      {shown && <LastFire batch={shown} onRetry={() => setOpen('retry')} />}
      <div className="batch-split">
        <Button look={look} title={readOnly ?? gate ?? 'Shift B'} disabled={!!readOnly} onClick={() => setOpen('fire')}>
          {gate && <Lock size={13} role="img" aria-label="Locked:" />}
          Fire on {rows}…
        </Button>
        <Menu
          trigger={
            <Button look={look} aria-label="More on bulk fire">
              <ChevronDown size={14} />
            </Button>
          }
        >
          {more.map(({label, disabled, run}) => (
            <MenuItem key={label} disabled={disabled} onSelect={run}>
              {label}
            </MenuItem>
          ))}
        </Menu>
      </div>
      {open === 'fire' && <BulkDialog onClose={close} />}
      {open === 'best' && <AcceptBestDialog onClose={close} />}
      {open === 'history' && <HistoryDialog onClose={close} />}
      {open === 'retry' && shown && <RetryDialog batch={shown} onClose={close} />}
    </>
  );
}

export const BulkToolbar = (): ReactNode => useSheet().sheet.kind === 'list' && <BulkControls />;
