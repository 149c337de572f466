import './packs.css';
import {type ReactNode, useMemo} from 'react';
import {counted} from '../../../zero-schema/core/words.ts';
import {previewPack} from '../../../zero-schema/enrich/packs/verbs.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {Chip} from '../../core/widgets/chip.tsx';
import {Problem} from '../../core/widgets/field.tsx';
import {useStore} from '../../core/widgets/store.ts';
import {useRows, useSheet} from '../../sheets/records/sheet-context.ts';
import {Pairs} from '../fires/request-text.tsx';
import {useSettled} from './use-settled.ts';

const ROWS = 8;

/** What one step would send for the first rows on screen, side by side. The pack need not be saved. */
export function RowPreviews({pack, stepId}: {pack: Pack; stepId: string}): ReactNode {
  const {view} = useSheet();
  const recordIds = useStore(view.shown).known(0, ROWS);
  const asked = useSettled(useMemo(() => ({pack, stepId}), [pack, stepId]));
  const cells = useRows(recordIds).map(({record}) => record.cells);
  const {result, problem} = useRead(previewPack, {...asked, recordIds}, cells);
  if (!result) return problem ? <Problem>{problem}</Problem> : <p className="muted">Building the requests…</p>;
  if (result.length === 0) return <p className="muted">No rows are on screen, so there is nothing to preview.</p>;

  // What is wrong with every row is wrong with the step, and is said once.
  const shared =
    result.length > 1 && result.every(row => row.problem === result[0]?.problem) ? result[0]?.problem : null;
  const rows = result.map(row => ({...row, notes: [shared ? [] : (row.problem ?? []), row.warnings].flat()}));
  const warned = rows.filter(({notes}) => notes.length > 0).length;
  return (
    <>
      <p className="row" aria-live="polite">
        <strong>The first {counted(rows.length, 'row')}</strong>
        <span className="muted">Nothing is sent.</span>
        {warned > 0 && <Chip tone="amber">{warned} with warnings</Chip>}
        {warned === 0 && !shared && <Chip tone="green">No warnings</Chip>}
      </p>
      <Problem>{problem ?? shared}</Problem>
      <ol className="row-previews" aria-label="Previews">
        {rows.map(({recordId, name, request, notes}) => (
          <li key={recordId} className={`card stack tight ${notes.length > 0 ? 'warned' : ''}`}>
            <strong className="clip">{name || 'No name'}</strong>
            {notes.map(note => (
              <p key={note} className="problem">
                ! {note}
              </p>
            ))}
            {request && (
              <div className="wire">
                {request.method} {request.url.split('?')[0]}
                <Pairs pairs={URL.parse(request.url)?.searchParams ?? []} />
                {request.body && <pre>{request.body}</pre>}
              </div>
            )}
          </li>
        ))}
      </ol>
    </>
  );
}
