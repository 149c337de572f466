import {type ReactNode, useEffect, useState} from 'react';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import type {Cleaning} from '../../../zero-schema/sheets/cleaning/cleaning.ts';
import {applyCleaning, previewCleaning} from '../../../zero-schema/sheets/cleaning/verbs.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Problem} from '../../core/widgets/field.tsx';
import {tell} from '../../core/widgets/toasts.tsx';
import {useTask} from '../../core/widgets/use-task.ts';
import {ChangeTable} from '../records/change-table.tsx';
import {useSheet} from '../records/sheet-context.ts';
import {useViewState} from '../records/view-state.ts';

const PAUSE_MS = 250;

/** The text once typing has paused, since each preview reads the sheet. */
function usePaused(text: string): string {
  const [paused, setPaused] = useState(text);
  useEffect(() => {
    const timer = setTimeout(setPaused, PAUSE_MS, text);
    return () => clearTimeout(timer);
  }, [text]);
  return paused;
}

/** The preview of a cleaning, and the button that does just what it shows. */
export function Finish({cleaning, onClose}: {cleaning: Cleaning | string; onClose(): void}): ReactNode {
  const {sheet} = useSheet();
  const [{filter}, update] = useViewState();
  const {call} = useVerbs();
  const task = useTask();
  const lacking = typeof cleaning === 'string' ? cleaning : undefined;
  const args = typeof cleaning === 'string' ? null : {sheetId: sheet.id, filter, cleaning};
  const asked = usePaused(JSON.stringify(args));
  const {result, problem, loading, again} = useRead(previewCleaning, JSON.parse(asked));
  const preview = args && !problem ? result : undefined;
  const isCurrent = !loading && asked === JSON.stringify(args);
  const cells = preview?.changes.cells ?? 0;
  const rows =
    preview && `${figure(preview.rows)} ${filter.length > 0 ? 'filtered ' : ''}row${preview.rows === 1 ? '' : 's'}`;
  const status = !preview
    ? (lacking ?? (problem ? '' : 'Looking…'))
    : cells === 0
      ? `Nothing would change in the ${rows}.`
      : `${counted(cells, 'cell')} would change, in ${figure(preview.changedRows)} of the ${rows}.`;

  async function apply(): Promise<void> {
    if (!args || !preview) return;
    const done = await call(applyCleaning, {...args, seen: preview.seen}).catch(again);
    if (args.cleaning.kind === 'split' || args.cleaning.kind === 'join') update({allColumns: true});
    tell(`${done.finished ? 'Changed' : 'Changing'} ${counted(done.cells, 'cell')}. Undo takes it back.`);
    onClose();
  }
  return (
    <div className="clean-wide stack">
      {preview && <ChangeTable changes={preview.changes} />}
      <Problem>{(args && problem) || task.problem}</Problem>
      <div className="row">
        <p className="grow muted" role="status">
          {status}
        </p>
        <Button onClick={onClose}>Cancel</Button>
        <Button look="primary" disabled={!isCurrent || cells === 0 || task.busy} onClick={() => task.attempt(apply)}>
          {cells > 0 ? `Change ${counted(cells, 'cell')}` : 'Change'}
        </Button>
      </div>
    </div>
  );
}
