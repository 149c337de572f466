import './workflow.css';
import {useQuery} from '@rocicorp/zero/react';
import {type ReactNode, useRef} from 'react';
import type {Workflow} from '../../../zero-schema/automation/workflow/rows.ts';
import {cancelPass, startPass} from '../../../zero-schema/automation/workflow/verbs.ts';
import {type Reviewer, STAGE_NAMES} from '../../../zero-schema/automation/workflow/workflow.ts';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Chip} from '../../core/widgets/chip.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {Autonomy, ReviewerControls} from './controls.tsx';
import {dayAndTime} from './dates.ts';
import {GoalCard} from './goal-card.tsx';
import {History, PassChip} from './history.tsx';
import {IssueList} from './issue-list.tsx';
import {PlanCard} from './plan-card.tsx';
import {PlanForm} from './plan-form.tsx';
import {PublishedCard} from './published-card.tsx';
import {ResearchCard} from './research-card.tsx';
import {SettingsForm} from './settings-form.tsx';
import {StartCard} from './start-card.tsx';
import {useStanding} from './use-standing.ts';

function Overview({workflow}: {workflow: Workflow}): ReactNode {
  const {readOnly} = useSheet();
  const {act} = useVerbs();
  const sheetId = workflow.id;
  const neededRef = useRef<HTMLDivElement>(null);
  const formsRef = useRef<HTMLDetailsElement>(null);
  function showForms(): void {
    formsRef.current?.setAttribute('open', '');
    formsRef.current?.scrollIntoView();
  }
  const [passes] = useQuery(queries.workflow.passes({sheetId}));
  const [latest] = passes;
  const {now, issues} = useStanding(workflow, latest);
  const isRunning = latest?.status === 'running';
  const isBusy = isRunning || !!readOnly;
  const drift = now?.drift ?? [];
  const controls = (reviewer: Reviewer): ReactNode => (
    <ReviewerControls workflow={workflow} reviewer={reviewer} isHeld={isBusy || drift.length > 0} />
  );
  const trouble = latest?.reviews.find(({status}) => status === 'failed');
  const {
    done = [],
    needed = [],
    challenges = [],
    rest = [],
  } = Object.groupBy(issues, ({status, outcome, kind}) =>
    status === 'open' ? (kind === 'challenge' ? 'challenges' : 'needed') : outcome === 'fixed' ? 'done' : 'rest',
  );
  const waiting = needed.length + challenges.length;
  return (
    <>
      <div className="row wrap">
        <span role="status" aria-label="Latest pass">
          {latest && <PassChip pass={latest} />}
        </span>
        {waiting > 0 && (
          <button type="button" className="chip amber" onClick={() => neededRef.current?.scrollIntoView()}>
            {counted(waiting, 'thing needs', 'things need')} you
          </button>
        )}
        <span className="muted grow next-pulse">
          Next Workflow Pulse {dayAndTime(workflow.pulseAt)}. {workflow.pulseReason}
        </span>
        {isRunning && (
          <Button disabled={!!readOnly} onClick={() => act(cancelPass, {sheetId})}>
            Cancel
          </Button>
        )}
        <Button
          title="Runs the approved steps, then saves a version, publishes and backs up"
          disabled={isBusy}
          onClick={() => act(startPass, {sheetId, kind: 'run'})}
        >
          Run the plan
        </Button>
        <Button
          look="primary"
          title="Reviews the work so far, and mends what it can"
          disabled={isBusy}
          onClick={() => act(startPass, {sheetId})}
        >
          Run Workflow Pulse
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
      {trouble && (
        <p className="problem">
          {STAGE_NAMES[trouble.stage]}: {trouble.note}
        </p>
      )}
      <div className="columns">
        <div className="stack">
          <GoalCard goals={workflow.goals} values={now?.values} />
          <IssueList
            title="Did for you"
            empty="Nothing yet. Run Workflow Pulse, or wait for the next one."
            issues={done}
            most={3}
          />
          <div ref={neededRef}>
            <IssueList title="Needs you" empty="Nothing is waiting for you." issues={needed} most={20} />
          </div>
          <IssueList title="Challenges" empty="No constraint is challenged." issues={challenges} most={20} />
          <ResearchCard sheetId={sheetId} runningId={isRunning ? latest.id : undefined} />
        </div>
        <div className="stack">
          <div className="card padded">{controls('goal')}</div>
          <div className="card padded stack tight">
            <Autonomy workflow={workflow} />
            <p className="muted">
              {workflow.settings.budget === 0
                ? 'It has no budget, so it asks before any spending.'
                : now && `${figure(now.budgetLeft)} of ${counted(workflow.settings.budget, 'credit')} left this month.`}
            </p>
          </div>
          <PlanCard workflow={workflow} onChange={showForms} />
          <PublishedCard sheetId={sheetId} version={[latest?.id, latest?.status]} />
        </div>
      </div>
      <details className="card padded">
        <summary>Platform health</summary>
        <div className="stack">
          <div className="columns even">
            {controls('architecture')}
            {controls('technical')}
          </div>
          <IssueList title="Closed" empty="Nothing else has been found." issues={rest} most={5} />
        </div>
      </details>
      <details className="card padded">
        <summary>History</summary>
        <History sheetId={sheetId} passes={passes} />
      </details>
      <details ref={formsRef} className="card padded" open={location.hash === '#settings' || undefined}>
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
