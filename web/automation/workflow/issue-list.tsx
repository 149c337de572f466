import {type ReactNode, useState} from 'react';
import {Link} from 'wouter';
import type {Decision, Issue} from '../../../zero-schema/automation/workflow/rows.ts';
import {decideIssue, testChoice, undoIssue} from '../../../zero-schema/automation/workflow/verbs.ts';
import {type IssueOutcome, METRIC_NAMES, STAGE_NAMES} from '../../../zero-schema/automation/workflow/workflow.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Chip, type Tone} from '../../core/widgets/chip.tsx';
import {Ago} from '../../core/widgets/time.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useStepLink} from '../../sheets/records/step-link.ts';
import {day} from './dates.ts';
import {GroundsList} from './grounds.tsx';
import {Receipts} from './receipts.tsx';

export type ShownIssue = Issue & {decision?: Decision};

const OUTCOMES: Record<IssueOutcome, [string, Tone]> = {
  fixed: ['Done', 'green'],
  'fix-failed': ['Not mended', 'red'],
  'not-a-problem': ['Not a problem', 'grey'],
  decision: ['Your decision', 'amber'],
  platform: ['For the operator', 'grey'],
  rejected: ['Rejected', 'grey'],
  withdrawn: ['Withdrawn', 'grey'],
};

/** `actionTaken` is worded as an order, which on its own would read as one for the reader. */
function endingOf({kind, outcome, actionTaken}: Issue): string {
  if (!actionTaken || (kind === 'action' && outcome === 'fixed')) return '';
  const lead = outcome === 'fixed' ? 'What was done: ' : outcome === 'fix-failed' ? 'What was tried: ' : '';
  return `${lead}${actionTaken.replace(/\.?$/, '.')}`;
}

function IssueCard({issue}: {issue: ShownIssue}): ReactNode {
  const {id: issueId, title, detail, evidence, decision, forecast, outcome, actionTaken} = issue;
  const {readOnly} = useSheet();
  const {act} = useVerbs();
  const linkTo = useStepLink();
  const isPending = decision?.status === 'pending';
  const [word, tone] =
    outcome === 'decision' && decision?.status === 'approved'
      ? (['Approved, to be checked', 'blue'] as const)
      : OUTCOMES[outcome];
  return (
    <article className="issue stack tight" aria-label={title}>
      <div className="row">
        <Chip tone={tone}>{word}</Chip>
        <strong className="grow">{title}</strong>
        <span className="muted when">
          {STAGE_NAMES[issue.stage]}, <Ago time={issue.updatedAt} />
        </span>
      </div>
      <p>
        {detail} <span className="muted">{isPending ? decision.why : endingOf(issue)}</span>
      </p>
      {evidence.grounds &&
        (isPending ? (
          <GroundsList grounds={evidence.grounds} />
        ) : (
          <details>
            <summary className="muted">What it rested on</summary>
            <GroundsList grounds={evidence.grounds} />
          </details>
        ))}
      {forecast && outcome === 'fixed' && (
        <p className="muted">
          {forecast.verdict}{' '}
          {!forecast.isFinal &&
            `${forecast.verdict ? 'Followed up until' : 'To be checked by'} ${day(forecast.checkAt)}: ${METRIC_NAMES[forecast.metric].toLowerCase()}.`}
        </p>
      )}
      <div className="row wrap">
        {isPending && !readOnly && (
          <>
            {decision.choices.length === 0 && (
              <Button look="primary" onClick={() => act(decideIssue, {issueId, approve: true})}>
                {actionTaken}
              </Button>
            )}
            {decision.choices.map(({words}, choice) => (
              <Button key={words} onClick={() => act(decideIssue, {issueId, approve: true, choice})}>
                {words}
              </Button>
            ))}
            {decision.trial && <Button onClick={() => act(testChoice, {issueId})}>{decision.trial.words}</Button>}
            <Button onClick={() => act(decideIssue, {issueId, approve: false})}>
              {issue.kind === 'challenge' ? 'Keep it' : 'Reject'}
            </Button>
          </>
        )}
        {issue.undoable.length > 0 && !readOnly && <Button onClick={() => act(undoIssue, {issueId})}>Undo</Button>}
        {evidence.recordIds.length > 0 && (
          <Link
            className="link"
            href={linkTo('', evidence.bundleKey, [{kind: 'records', ids: [...evidence.recordIds]}])}
          >
            Show {counted(evidence.recordIds.length, 'row')}
          </Link>
        )}
        <Receipts {...evidence} />
        {isPending && decision.calls.length > 0 && (
          <details className="muted">
            <summary>The exact change</summary>
            <pre>{JSON.stringify(decision.calls, null, 1)}</pre>
          </details>
        )}
      </div>
    </article>
  );
}

type ListProps = {title: string; empty: string; issues: readonly ShownIssue[]; most: number};

export function IssueList({title, empty, issues, most}: ListProps): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? issues : issues.slice(0, most);
  return (
    <section className="card padded stack" aria-label={title}>
      <div className="row">
        <h2>{title}</h2>
        <span className="muted">{issues.length || empty}</span>
      </div>
      {shown.map(issue => (
        <IssueCard key={issue.id} issue={issue} />
      ))}
      {shown.length < issues.length && (
        <div>
          <Button onClick={() => setShowsAll(true)}>Show {issues.length - shown.length} more</Button>
        </div>
      )}
    </section>
  );
}
