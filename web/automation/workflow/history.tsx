import {type ReactNode, useState} from 'react';
import type {Pass, Review} from '../../../zero-schema/automation/workflow/rows.ts';
import {readRechecks} from '../../../zero-schema/automation/workflow/verbs.ts';
import {type PassKind, STAGE_NAMES, STAGES_OF} from '../../../zero-schema/automation/workflow/workflow.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Chip, type Tone} from '../../core/widgets/chip.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {Problem} from '../../core/widgets/field.tsx';
import {Ago} from '../../core/widgets/time.tsx';
import {Receipts} from './receipts.tsx';

export type ShownPass = Pass & {reviews: readonly Review[]};

const KIND_NAMES: Record<PassKind, string> = {...STAGE_NAMES, pulse: 'Workflow Pulse', run: 'Plan run', fix: 'Fix run'};
const TONES: Record<Pass['status'], Tone> = {running: 'blue', done: 'green', partial: 'amber', cancelled: 'grey'};

export function PassChip({pass: {kind, status, reviews}}: {pass: ShownPass}): ReactNode {
  const stage = status === 'running' && STAGES_OF[kind].length > 1 && STAGES_OF[kind][reviews.length];
  return (
    <Chip tone={TONES[status]}>
      {KIND_NAMES[kind]} {status}
      {stage && `: ${STAGE_NAMES[stage]}`}
    </Chip>
  );
}

function Rechecks({sheetId}: {sheetId: string}): ReactNode {
  const {result, problem} = useRead(readRechecks, {sheetId});
  return (
    <div className="workflow stack tight">
      <Problem>{problem}</Problem>
      {result?.length === 0 && <p className="muted">Nothing has been rechecked yet.</p>}
      {result?.map(({recordId, columnId, name, triedAt, isSound, receipt}) => (
        <div key={`${recordId} ${columnId}`} className="row">
          <Chip tone={isSound ? 'green' : isSound === null ? 'grey' : 'amber'}>
            {isSound ? 'Unchanged' : isSound === null ? 'Could not tell' : 'Changed'}
          </Chip>
          <span className="grow">{name}</span>
          <Ago time={triedAt} />
          <Receipts {...receipt} />
        </div>
      ))}
    </div>
  );
}

export function History({sheetId, passes}: {sheetId: string; passes: readonly ShownPass[]}): ReactNode {
  const [showsRechecks, setShowsRechecks] = useState(false);
  return (
    <div className="stack">
      <div>
        <Button onClick={() => setShowsRechecks(true)}>Latest rechecks</Button>
      </div>
      {passes.length === 0 && <p className="muted">Nothing has run yet.</p>}
      {passes.map(pass => (
        <div key={pass.id} className="issue stack tight">
          <div className="row">
            <PassChip pass={pass} />
            <span className="muted">
              <Ago time={pass.startedAt} />
            </span>
          </div>
          <dl className="stages">
            {pass.reviews
              .toSorted((a, b) => a.createdAt - b.createdAt)
              .map(({id, stage, status, note}) => (
                <div key={id} className={status === 'skipped' ? 'muted' : undefined}>
                  <dt>{STAGE_NAMES[stage]}</dt>
                  <dd>
                    {status === 'failed' && <span className="problem">Failed. </span>}
                    {status === 'skipped' && 'Skipped. '}
                    {note}{' '}
                    {pass.worklist[stage]?.due && (
                      <span className="muted">Why it was due: {pass.worklist[stage].why}</span>
                    )}
                  </dd>
                </div>
              ))}
          </dl>
        </div>
      ))}
      {showsRechecks && (
        <Dialog title="Latest rechecks" width={680} onClose={() => setShowsRechecks(false)}>
          <Rechecks sheetId={sheetId} />
        </Dialog>
      )}
    </div>
  );
}
