import {type ReactNode, useState} from 'react';
import {Link} from 'wouter';
import type {RowOf} from '../../zero-schema/schema.ts';
import {decideIssue, undoIssue} from '../../zero-schema/workflow/verbs.ts';
import {type Issue, type IssueOutcome, METRIC_NAMES, STAGE_NAMES} from '../../zero-schema/workflow/workflow.ts';
import {useStepLink} from '../flow/step-link.ts';
import {ReceiptView} from '../results/receipt-view.tsx';
import {useSheet} from '../sheet/sheet-context.ts';
import {useVerbs} from '../sync/use-verbs.ts';
import {Button} from '../ui/button.tsx';
import {Chip, type Tone} from '../ui/chip.tsx';
import {Dialog} from '../ui/dialog.tsx';
import {dateTime, plural} from '../ui/format.ts';
import {Ago} from '../ui/time.tsx';

export type ShownIssue = Issue & {decision?: RowOf<'pulseDecisions'>};

const OUTCOMES: Record<IssueOutcome, [string, Tone]> = {
  fixed: ['Done', 'green'],
  'fix-failed': ['Not mended', 'red'],
  'not-a-problem': ['Not a problem', 'grey'],
  decision: ['Your decision', 'amber'],
  platform: ['For the operator', 'grey'],
  rejected: ['Rejected', 'grey'],
};

function IssueCard({issue}: {issue: ShownIssue}): ReactNode {
  const {id: issueId, title, detail, evidence, decision, forecast, outcome, actionTaken} = issue;
  const {readOnly} = useSheet();
  const {act} = useVerbs();
  const linkTo = useStepLink();
  const [fireId, setFireId] = useState<string>();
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
        <span className="muted">
          {STAGE_NAMES[issue.stage]}, <Ago time={issue.updatedAt} />
        </span>
      </div>
      <p>
        {detail} <span className="muted">{isPending ? decision.why : actionTaken}</span>
      </p>
      {forecast && outcome === 'fixed' && (
        <p className="muted">
          {forecast.verdict ??
            `To be checked by ${dateTime(forecast.checkAt)}: ${METRIC_NAMES[forecast.metric].toLowerCase()}.`}
        </p>
      )}
      <div className="row wrap">
        {isPending && !readOnly && (
          <>
            <Button look="primary" onClick={() => act(decideIssue, {issueId, approve: true})}>
              {actionTaken}
            </Button>
            <Button onClick={() => act(decideIssue, {issueId, approve: false})}>Reject</Button>
          </>
        )}
        {issue.undoable.length > 0 && !readOnly && <Button onClick={() => act(undoIssue, {issueId})}>Undo</Button>}
        {evidence.recordIds.length > 0 && (
          <Link
            className="link"
            href={linkTo('', evidence.bundleKey, [{kind: 'records', ids: [...evidence.recordIds]}])}
          >
            Show {plural(evidence.recordIds.length, 'row')}
          </Link>
        )}
        {evidence.fireIds.map((id, index) => (
          <Button key={id} look="quiet" onClick={() => setFireId(id)}>
            Receipt {index + 1}
          </Button>
        ))}
        {isPending && decision.calls.length > 0 && (
          <details className="muted">
            <summary>The exact change</summary>
            <pre>{JSON.stringify(decision.calls, null, 1)}</pre>
          </details>
        )}
      </div>
      {fireId && (
        <Dialog title="Receipt" width={760} onClose={() => setFireId(undefined)}>
          <ReceiptView fireId={fireId} />
        </Dialog>
      )}
    </article>
  );
}

export function IssueList({
  title,
  empty,
  issues,
}: {
  title: string;
  empty: string;
  issues: readonly ShownIssue[];
}): ReactNode {
  return (
    <section className="card padded stack" aria-label={title}>
      <h2>
        {title} <span className="muted">{issues.length || ''}</span>
      </h2>
      {issues.length === 0 && <p className="muted">{empty}</p>}
      {issues.map(issue => (
        <IssueCard key={issue.id} issue={issue} />
      ))}
    </section>
  );
}
