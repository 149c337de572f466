import type {Issue} from '../../../zero-schema/automation/workflow/rows.ts';
import type {
  Choice,
  Evidence,
  Forecast,
  IssueKind,
  IssueOutcome,
  PlannedCall,
  Trial,
} from '../../../zero-schema/automation/workflow/workflow.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {findRow} from '../../../zero-schema/core/verbs/rows.ts';
import type {Reader} from '../../../zero-schema/core/verbs/scope.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {type RowOf, zql} from '../../../zero-schema/schema.ts';
import {getPacks} from '../../../zero-schema/sheets/targets/lookups.ts';
import type {Work} from '../../core/database/transaction.ts';
import {causeOf, withResults} from './cause.ts';
import {NeedsDecision, OutOfBounds} from './guard.ts';
import {awaitBatches, callOnce, digest, type Turn, within} from './turn.ts';

export type ObservedIssue = {
  /** The same for every recurrence. */
  key: string;
  kind?: IssueKind;
  title: string;
  detail: string;
  evidence?: Evidence;
  /** What `calls` do, as an order: "Retry 3 rows". */
  remedy: string;
  calls?: PlannedCall[];
  /** In place of `calls`, when only a person can say which is right. */
  choices?: Choice[];
  /** Why a person must decide, whatever the autonomy. */
  ask?: string;
  /** Set when there is nothing for the workflow or its people to do. */
  verdict?: 'not-a-problem' | 'platform';
  forecast?: Forecast;
  trial?: Trial;
  /** Asked once the calls' batches have ended. */
  isMended?(): Promise<boolean>;
};

const MOST_EVIDENCE = 50;

export const issueIdOf = (sheetId: string, key: string): string => digest([sheetId, key]);

/** Everything that the calls would replace, as it stands. */
export async function basisOf(reader: Reader, calls: readonly PlannedCall[]): Promise<string> {
  const parts: unknown[] = [];
  for (const {verb, args} of calls) {
    const {sheetId, recordId, columnId, bundleKey, packKey, pack, name} = args as Record<string, string> & {
      pack?: {key: string};
    };
    if (verb === 'cell.set') parts.push((await findRow(reader, 'records', `${recordId}`))?.cells[`${columnId}`]);
    if (verb === 'pack.save' || verb === 'prompt.save')
      parts.push((await getPacks(reader)).find(({key}) => key === (pack?.key ?? packKey)));
    if (verb === 'brief.set') parts.push((await findRow(reader, 'briefs', `${sheetId}:${bundleKey}`))?.text);
    if (verb === 'workflow.save') {
      const workflow = await findRow(reader, 'workflows', `${sheetId}`);
      for (const part of ['constraints', 'steps'] as const) if (part in args) parts.push(workflow?.[part]);
    }
    if (verb === 'export_profile.save')
      parts.push(
        (await reader.tx.run(zql.exportProfiles.where('sheetId', `${sheetId}`).where('name', `${name}`))).map(
          each => each.definition,
        ),
      );
  }
  return digest(parts);
}

export async function withChanges({sql}: Work, eventIds: string[]): Promise<string[]> {
  const changed = await sql<
    {id: string}[]
  >`select distinct event_id as id from changes where event_id = any(${eventIds}::text[])`;
  return eventIds.filter(id => changed.some(each => each.id === id));
}

async function store(
  {tx}: Work,
  turn: Turn,
  finding: ObservedIssue,
  outcome: IssueOutcome,
  more: Partial<Issue> = {},
): Promise<void> {
  const {pass, actor, stage, now} = turn;
  const id = issueIdOf(pass.sheetId, finding.key);
  const earlier = await findRow({tx, actor}, 'pulseIssues', id);
  const {recordIds = [], fireIds = [], ...rest} = finding.evidence ?? {};
  const isNews = earlier?.outcome !== outcome || outcome === 'fixed';
  await tx.mutate.pulseIssues.upsert({
    id,
    workspaceId: pass.workspaceId,
    sheetId: pass.sheetId,
    stage,
    outcome,
    passId: isNews ? pass.id : earlier.passId,
    kind: finding.kind ?? 'fault',
    title: finding.title,
    detail: finding.detail,
    evidence: {...rest, recordIds: recordIds.slice(0, MOST_EVIDENCE), fireIds: fireIds.slice(0, 3)},
    status: outcome === 'decision' || outcome === 'fix-failed' ? 'open' : 'closed',
    actionTaken: finding.remedy,
    undoable: [],
    forecast: finding.forecast ?? null,
    timesSeen: (earlier?.timesSeen ?? 0) + (earlier?.updatedAt === now ? 0 : 1),
    createdAt: earlier?.createdAt ?? now,
    updatedAt: now,
    ...more,
  });
  const decision = await findRow({tx, actor}, 'pulseDecisions', id);
  if (outcome !== 'decision' && decision?.status === 'pending')
    await tx.mutate.pulseDecisions.update({id, status: 'withdrawn'});
}

const askPerson = (turn: Turn, finding: ObservedIssue, why: string): Promise<IssueOutcome> =>
  within<IssueOutcome>(turn, async work => {
    const reader = {tx: work.tx, actor: turn.actor};
    const [id, calls] = [issueIdOf(turn.pass.sheetId, finding.key), finding.calls ?? []];
    const {choices = []} = finding;
    await store(work, turn, finding, 'decision');
    // Approved with nothing to apply, it waits for the person's own change.
    if (calls.length + choices.length === 0 && (await findRow(reader, 'pulseDecisions', id))?.status === 'approved')
      return 'decision';
    await work.tx.mutate.pulseDecisions.upsert({
      id,
      workspaceId: turn.pass.workspaceId,
      status: 'pending',
      why,
      calls,
      choices,
      trial: finding.trial ?? null,
      ...(finding.trial && {trialBatchId: null}),
      basis: await basisOf(reader, choices[0]?.calls ?? calls),
      decidedBy: null,
      decidedAt: null,
    });
    return 'decision';
  });

/** Takes a finding to its end: fixed, not a problem, a decision, or the platform's. */
export async function settle(turn: Turn, finding: ObservedIssue): Promise<IssueOutcome> {
  const {key, calls = [], ask, verdict, isMended, forecast} = finding;
  const id = issueIdOf(turn.pass.sheetId, key);
  const end = async (outcome: IssueOutcome, more?: Partial<Issue>): Promise<IssueOutcome> => {
    await within(turn, work => store(work, turn, finding, outcome, more));
    return outcome;
  };
  if ((await turn.services.db.run(zql.pulseIssues.where('id', id).one()))?.outcome === 'rejected') return 'rejected';
  if (verdict) return end(verdict);
  if (ask) return askPerson(turn, finding, ask);
  try {
    // The change and its record commit together, so a crash leaves nothing unreported.
    await within(turn, async work => {
      const cause = await causeOf({tx: work.tx, actor: turn.actor}, calls, Date.now());
      const made: {eventId: string; result: unknown}[] = [];
      for (const [index, call] of calls.entries()) made.push(await callOnce(work, turn, `${key} ${index}`, call));
      await store(work, turn, finding, isMended ? 'fix-failed' : 'fixed', {
        undoable: await withChanges(
          work,
          made.map(({eventId}) => eventId),
        ),
        forecast: forecast
          ? {
              ...forecast,
              cause: withResults(
                cause,
                made.map(({result}) => result),
              ),
            }
          : null,
      });
    });
  } catch (error) {
    if (error instanceof OutOfBounds) return end('not-a-problem', {actionTaken: `Left undone. ${error.message}`});
    if (error instanceof NeedsDecision) return askPerson(turn, finding, error.message);
    if (error instanceof Refusal)
      return end('fix-failed', {detail: `${finding.detail} The fix was refused: ${error.message}`});
    throw error;
  }
  await awaitBatches(turn);
  if (!isMended) return 'fixed';
  return (await isMended()) ? end('fixed') : 'fix-failed';
}

const OUTCOME_WORDS: Record<IssueOutcome, string> = {
  fixed: 'done',
  'fix-failed': 'not mended',
  'not-a-problem': 'not a problem',
  decision: 'for you to decide',
  platform: 'for the operator',
  rejected: 'rejected before',
  withdrawn: 'withdrawn',
};

type OpenIssue = Issue & {decision?: RowOf<'pulseDecisions'>};

export async function closeAsGone({tx}: Work, {pass, now}: Turn, {id, decision, outcome}: OpenIssue): Promise<void> {
  const wasMended = outcome === 'fix-failed' || decision?.status === 'approved';
  const ending = wasMended
    ? {outcome: 'fixed' as const}
    : {outcome: 'not-a-problem' as const, actionTaken: 'It no longer applies.'};
  await tx.mutate.pulseIssues.update({id, status: 'closed', passId: pass.id, updatedAt: now, ...ending});
  if (decision)
    await tx.mutate.pulseDecisions.update({id, status: decision.status === 'approved' ? 'applied' : 'withdrawn'});
}

/** Splits findings into the few to settle now and those that wait their turn. Rejected ones take no place. */
export async function takeFirst<Found extends {key: string}>(
  turn: Turn,
  found: readonly Found[],
  most: number,
): Promise<[Found[], Found[]]> {
  const {sheetId} = turn.pass;
  const rejected = await turn.services.sql<
    {id: string}[]
  >`select id from pulse_issues where sheet_id = ${sheetId} and outcome = 'rejected'`;
  const ids = new Set(rejected.map(({id}) => id));
  const live = found.filter(({key}) => !ids.has(issueIdOf(sheetId, key)));
  return [live.slice(0, most), live.slice(most)];
}

/** Settles a stage's findings, and closes its open issues that are neither among them nor `waiting`. */
export async function settleAll(
  turn: Turn,
  findings: readonly ObservedIssue[],
  waiting: readonly {key: string}[] = [],
): Promise<{note: string; failed: boolean}> {
  const outcomes: IssueOutcome[] = [];
  for (const finding of findings) outcomes.push(await settle(turn, finding));
  const {pass, stage} = turn;
  const current = new Set([...findings, ...waiting].map(({key}) => issueIdOf(pass.sheetId, key)));
  await within(turn, async work => {
    const open = await work.tx.run(
      zql.pulseIssues.where('sheetId', pass.sheetId).where('stage', stage).where('status', 'open').related('decision'),
    );
    // A model's silence does not show that what it suggested earlier has stopped applying.
    for (const issue of open) if (!current.has(issue.id) && !issue.evidence.model) await closeAsGone(work, turn, issue);
  });
  const tally = [...Map.groupBy(outcomes, each => each)].map(
    ([outcome, {length}]) => `${length} ${OUTCOME_WORDS[outcome]}`,
  );
  const note = findings.length === 0 ? 'No change.' : `${counted(findings.length, 'issue')}: ${tally.join(', ')}.`;
  return {note, failed: outcomes.includes('fix-failed')};
}
