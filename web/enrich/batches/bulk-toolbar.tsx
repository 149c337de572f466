import {fieldOf} from '../../../zero-schema/sheets/fields/fields.ts';
import './batches.css';
import {ChevronDown, Lock} from 'lucide-react';
import {type ReactNode, useMemo, useState} from 'react';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import {type Batch, firedRows} from '../../../zero-schema/enrich/batches/batch.ts';
import {planBatch} from '../../../zero-schema/enrich/batches/verbs.ts';
import {bundlesOf} from '../../../zero-schema/packs.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Menu, MenuItem} from '../../core/widgets/menu.tsx';
import {useSelected, useStore} from '../../core/widgets/store.ts';
import {InBundle} from '../../sheets/records/in-hand.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useSheetChanges} from '../../sheets/records/use-sheet-changes.ts';
import {useViewState} from '../../sheets/records/view-state.ts';
import {AcceptBestDialog} from './accept-best-dialog.tsx';
import {BatchCounts, countFilter, useListed} from './batch-counts.tsx';
import {BulkDialog} from './bulk-dialog.tsx';
import {HistoryDialog} from './history-dialog.tsx';
import {canRetry, RetryDialog} from './retry-dialog.tsx';
import {useBatches, useGate} from './use-batches.ts';

/** Counting means planning, which reads the whole sheet. Above this size, only the confirmation does it. */
const MOST_COUNTED = 5000;

/** The selected rows, or as many as the confirmation will offer. */
function useRowsWords(): string {
  const {sheet, columns, bundle, setup, store, view} = useSheet();
  const [{filter}] = useViewState();
  const isCounted = useStore(store.loaded) && store.size.get() <= MOST_COUNTED;
  const aim = {sheetId: sheet.id, bundleKey: bundle.key, filter};
  const {result: plan} = useRead(planBatch, isCounted ? aim : null, [useSheetChanges(), columns, bundle, setup]);
  const selected = useSelected(view.selection, selection => selection?.count ?? 0);
  if (selected > 1) return `${figure(selected)} selected`;
  return isCounted && plan ? counted(plan.rows, 'row') : 'many rows';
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
  const {readOnly, bundle, isFocused} = useSheet();
  const {history, shown, follow} = useBatches();
  const gate = useGate();
  const rows = useRowsWords();
  const [open, setOpen] = useState<'fire' | 'best' | 'history'>();
  const close = (): void => setOpen(undefined);
  const errors = useListed(shown, 'errors') ?? 0;
  // The dialog stays on the batch that it was opened for, whichever the toolbar shows next.
  const [retriedId, setRetriedId] = useState<string>();
  const retried = history.find(({id}) => id === retriedId);
  const retry = (): void => setRetriedId(shown?.id);
  const group = 'Bulk fire';
  const more = [
    {
      label: 'Accept the best suggestions…',
      disabled: readOnly !== null || bundle.packs.every(pack => fieldOf(pack).holds === 'text'),
      run: () => setOpen('best'),
    },
    {
      label: 'Show the errors',
      disabled: errors === 0,
      run: () => shown && follow(shown, countFilter(shown, 'errors')),
    },
    {
      label: 'Retry the failures…',
      disabled: readOnly !== null || !shown || !canRetry(shown),
      run: retry,
    },
    {label: 'Fire history', run: () => setOpen('history')},
  ];
  useCommands([
    {label: 'Fire on many rows…', group, keys: ['shift+b'], disabled: readOnly !== null, run: () => setOpen('fire')},
    ...more.map(command => ({...command, group})),
  ]);
  const look = gate || readOnly || !isFocused ? undefined : 'primary';
  return (
    <>
      {shown && <LastFire batch={shown} onRetry={retry} />}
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
      {retried && <RetryDialog batch={retried} onClose={() => setRetriedId(undefined)} />}
    </>
  );
}

/** In the whole table it comes with a column's connectors. */
export function BulkToolbar(): ReactNode {
  const {sheet, packs, isFocused, unfolded} = useSheet();
  const bundle = useMemo(
    () => bundlesOf(packs).find(each => unfolded && each.packs.includes(unfolded)),
    [packs, unfolded],
  );
  if (isFocused) return sheet.kind === 'list' && <BulkControls />;
  return (
    bundle && (
      <InBundle bundle={bundle}>
        <BulkControls />
      </InBundle>
    )
  );
}
