import './workflow.css';
import {useQuery} from '@rocicorp/zero/react';
import type {ReactNode} from 'react';
import {queries} from '../../zero-schema/queries.ts';
import {cancelPass, readWorkflow, startPass} from '../../zero-schema/workflow/verbs.ts';
import {
  type Pass,
  type PassKind,
  type Reviewer,
  STAGE_NAMES,
  STAGES_OF,
  type Workflow,
} from '../../zero-schema/workflow/workflow.ts';
import {useSheet} from '../sheet/sheet-context.ts';
import {useRead} from '../sync/use-read.ts';
import {useVerbs} from '../sync/use-verbs.ts';
import {Button} from '../ui/button.tsx';
import {Chip, type Tone} from '../ui/chip.tsx';
import {dateTime} from '../ui/format.ts';
import {Ago} from '../ui/time.tsx';
import {Autonomy, ReviewerControls} from './controls.tsx';
import {GoalCard} from './goal-card.tsx';
import {IssueList} from './issue-list.tsx';
import {PlanForm} from './plan-form.tsx';
import {SettingsForm} from './settings-form.tsx';
import {StartCard} from './start-card.tsx';

const KIND_NAMES: Record<PassKind, string> = {...STAGE_NAMES, pulse: 'Pulse', run: 'Plan run', fix: 'Fix run'};
const TONES: Record<Pass['status'], Tone> = {running: 'blue', done: 'green', partial: 'amber', cancelled: 'grey'};
const MOST_DONE = 12;

function Overview({workflow}: {workflow: Workflow}): ReactNode {
  const {columns, readOnly} = useSheet();
  const {act} = useVerbs();
  const sheetId = workflow.id;
  const [passes] = useQuery(queries.workflow.passes({sheetId}));
  const [issues] = useQuery(queries.workflow.issues({sheetId}));
  const [latest] = passes;
  const {result: now} = useRead(readWorkflow, {sheetId}, [
    workflow,
    columns,
    latest?.id,
    latest?.status,
    issues[0]?.updatedAt,
  ]);
  const isRunning = latest?.status === 'running';
  const stage = isRunning && STAGES_OF[latest.kind][latest.reviews.length];
  const isBusy = isRunning || !!readOnly;
  const drift = now?.drift ?? [];
  const reviews = passes.flatMap(pass => pass.reviews);
  const controls = (reviewer: Reviewer): ReactNode => (
    <ReviewerControls
      workflow={workflow}
      reviewer={reviewer}
      isHeld={isBusy || drift.length > 0}
      note={reviews.find(review => review.stage === reviewer)?.note}
    />
  );
  const {
    done = [],
    needed = [],
    challenges = [],
    rest = [],
  } = Object.groupBy(issues, ({status, outcome, kind}) =>
    status === 'open' ? (kind === 'challenge' ? 'challenges' : 'needed') : outcome === 'fixed' ? 'done' : 'rest',
  );
  return (
    <>
      <div className="row wrap">
        <span role="status" aria-label="Latest pass">
          {latest && (
            <Chip tone={TONES[latest.status]}>
              {KIND_NAMES[latest.kind]} {latest.status}
              {stage && `: ${STAGE_NAMES[stage]}`}
            </Chip>
          )}
        </span>
        <span className="muted grow">
          Next Pulse {dateTime(workflow.pulseAt)}. {workflow.pulseReason}
        </span>
        {isRunning && (
          <Button disabled={!!readOnly} onClick={() => act(cancelPass, {sheetId})}>
            Cancel
          </Button>
        )}
        <Button disabled={isBusy} onClick={() => act(startPass, {sheetId, kind: 'run'})}>
          Run the plan
        </Button>
        <Button look="primary" disabled={isBusy} onClick={() => act(startPass, {sheetId})}>
          Run Pulse
        </Button>
      </div>
      {drift.length > 0 && (
        <div className="card padded row">
          <Chip tone="amber">Plan Drift is due</Chip>
          <span className="grow">{drift.join('. ')}.</span>
          <Button disabled={isBusy} onClick={() => act(startPass, {sheetId, kind: 'drift'})}>
            Check drift
          </Button>
        </div>
      )}
      <GoalCard goals={workflow.goals} values={now?.values} />
      <div className="card padded stack">
        {controls('goal')}
        <Autonomy workflow={workflow} />
      </div>
      <IssueList title="Did for you" empty="Nothing yet." issues={done.slice(0, MOST_DONE)} />
      <IssueList title="Needs you" empty="Nothing is waiting for you." issues={needed} />
      <IssueList title="Challenges" empty="No constraint is challenged." issues={challenges} />
      <details className="card padded">
        <summary>Platform health</summary>
        <div className="stack">
          {controls('architecture')}
          {controls('technical')}
          <IssueList title="Closed" empty="Nothing else has been found." issues={[...rest, ...done.slice(MOST_DONE)]} />
        </div>
      </details>
      <details className="card padded">
        <summary>History</summary>
        <div className="stack">
          {passes.map(({id, kind, status, startedAt, reviews}) => (
            <div key={id} className="issue stack tight">
              <div className="row">
                <Chip tone={TONES[status]}>
                  {KIND_NAMES[kind]} {status}
                </Chip>
                <Ago time={startedAt} />
              </div>
              {reviews
                .toSorted((a, b) => a.createdAt - b.createdAt)
                .map(review => (
                  <p key={review.id}>
                    <strong>{STAGE_NAMES[review.stage]}</strong> <span className="muted">{review.status}.</span>{' '}
                    {review.note}
                  </p>
                ))}
            </div>
          ))}
        </div>
      </details>
      <details className="card padded">
        <summary>Goals, plan and settings</summary>
        <fieldset className="stack" disabled={!!readOnly}>
          <PlanForm workflow={workflow} />
          <SettingsForm workflow={workflow} />
        </fieldset>
      </details>
    </>
  );
}

export function WorkflowPage(): ReactNode {
  const {sheet} = useSheet();
  const [workflow, {type}] = useQuery(queries.workflow.ofSheet({sheetId: sheet.id}));
  return (
    <div className="page stack workflow">
      {workflow ? <Overview workflow={workflow} /> : type === 'complete' && <StartCard />}
    </div>
  );
}
