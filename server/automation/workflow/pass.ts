import {lastNotes} from '../../../zero-schema/automation/workflow/queries.ts';
import type {Issue, Review, Workflow} from '../../../zero-schema/automation/workflow/rows.ts';
import {DAY, type PassKind, STAGES_OF, type Stage} from '../../../zero-schema/automation/workflow/workflow.ts';
import {randomId} from '../../../zero-schema/core/ids.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {timestamp} from '../../core/database/sql.ts';
import {inTransaction, lockRows, type Work} from '../../core/database/transaction.ts';
import {isOnSchedule} from '../../core/jobs/clock.ts';
import {defineTask, enqueue} from '../../core/jobs/task.ts';
import type {Services} from '../../core/services.ts';
import {reviewArchitecture} from './architecture.ts';
import {baselineOf, dueDrift, reviewDrift} from './drift.ts';
import {finalize} from './finalizer.ts';
import {gate} from './gate.ts';
import {reviewGoal} from './goal-work.ts';
import {actorFor} from './guard.ts';
import {issueIdOf} from './issues.ts';
import {withdrawLapsed} from './lapse.ts';
import {getWorkflow, type Outline, outlineOf} from './look.ts';
import {isGoalMet, measure, storeReadings} from './measure.ts';
import {mayFix, nextPassTime, nextScheduled} from './schedule.ts';
import {runSteps} from './steps.ts';
import {failuresIn, keepsFailing, reviewTechnical} from './technical.ts';
import {Cancelled, type Conclusion, type Turn, within} from './turn.ts';
import {websiteFaults} from './websites.ts';

/** Time for a throttle to lift before a fix run. */
const FIX_DELAY = 10 * 60_000;

/** Stands until the pass ends and picks a time of its own. */
const UNFINISHED = {troubled: true, openIssues: 0, goalMet: false, checkAt: null};

const STAGES: Record<Stage, (turn: Turn) => Promise<Conclusion>> = {
  steps: runSteps,
  gate,
  drift: reviewDrift,
  goal: reviewGoal,
  architecture: reviewArchitecture,
  technical: reviewTechnical,
  finalizer: finalize,
};

async function takeTurn(turn: Turn): Promise<void> {
  const {services, pass, stage, signal} = turn;
  const id = `${pass.id}:${stage}`;
  if (await services.db.run(zql.pulseReviews.where('id', id).one())) return;
  const entry = pass.worklist[stage];
  // Plan Drift looks even when nothing is new, to close what people have mended.
  const isSkipped = entry?.due === false && stage !== 'drift';
  const {
    note,
    failed,
    cost = 0,
    nextCheckAt,
  }: Conclusion = isSkipped
    ? {note: entry.why}
    : await STAGES[stage](turn).catch(error => {
        if (error instanceof Cancelled || signal.aborted) throw error;
        if (!(error instanceof Refusal)) services.log.error({err: error, stage}, 'a stage of a workflow pass failed');
        return {note: error instanceof Refusal ? error.message : 'It failed. The server’s log says why.', failed: true};
      });
  const status = isSkipped ? 'skipped' : failed ? 'failed' : 'done';
  const {workspaceId, sheetId} = pass;
  await within(turn, ({tx}) =>
    tx.mutate.pulseReviews.upsert({
      id,
      workspaceId,
      sheetId,
      passId: pass.id,
      stage,
      status,
      note,
      cost,
      nextCheckAt,
      createdAt: Date.now(),
    }),
  );
}

async function needsFixRun(
  work: Work,
  {pass}: Turn,
  outline: Outline,
  reviews: Review[],
  issues: Issue[],
): Promise<boolean> {
  const {tx, sql} = work;
  if (issues.some(({outcome, stage}) => outcome === 'fix-failed' && stage === 'technical'))
    return !keepsFailing(await tx.run(lastNotes(pass.sheetId, 'technical').where('passId', '!=', pass.id)));
  if (reviews.some(({stage, status}) => stage === 'technical' && status !== 'skipped')) return false;
  return (
    reviews.some(({stage, status}) => stage === 'steps' && status === 'failed') ||
    issues.some(({passId, kind, status}) => passId === pass.id && kind === 'fault' && status === 'open') ||
    (await failuresIn(sql, outline)).length > 0 ||
    (await dueDrift(work, outline)).length > 0 ||
    (await websiteFaults(sql, outline)).some(({key}) => !issues.some(({id}) => id === issueIdOf(pass.sheetId, key)))
  );
}

async function close(work: Work, turn: Turn): Promise<void> {
  const {pass, actor, now} = turn;
  const {tx, sql} = work;
  await lockRows(sql, 'workflows', pass.workspaceId, [pass.sheetId]);
  const workflow = await getWorkflow({tx, actor}, pass.sheetId);
  const seen = await outlineOf(work, workflow);
  await storeReadings(work, seen, pass.id, now);
  const reviews = await tx.run(zql.pulseReviews.where('passId', pass.id));
  const issues = await tx.run(zql.pulseIssues.where('sheetId', pass.sheetId));
  const isPartial = reviews.some(({status}) => status === 'failed');
  const wantsFix = await needsFixRun(work, turn, seen, reviews, issues);
  const met = await Promise.all(
    workflow.goals.map(async goal => isGoalMet(seen, goal, await measure(sql, seen, goal, now))),
  );
  const checks = issues.flatMap(({forecast, outcome}) =>
    outcome === 'fixed' && forecast && forecast.checkAt > now ? forecast.checkAt : [],
  );
  const next =
    pass.kind === 'pulse' &&
    nextPassTime(now, workflow.settings, {
      troubled: isPartial || wantsFix || pass.worklist.drift?.due === true,
      openIssues: issues.filter(({status}) => status === 'open').length,
      goalMet: met.every(Boolean),
      checkAt: checks.length > 0 ? Math.min(...checks) : null,
    });
  // Columns, names and keys that arrived since the plan was approved are watched from now on.
  const [was, is] = [workflow.baseline, baselineOf(seen)];
  const baseline = {
    columns: [
      ...was.columns,
      ...is.columns.filter(({id, name}) => !was.columns.some(each => each.id === id && each.name === name)),
    ],
    ready: [...new Set([...was.ready, ...is.ready])],
  };
  await tx.mutate.workflows.update({
    id: workflow.id,
    baseline,
    fixAt: wantsFix ? Math.max(now, Date.now()) + FIX_DELAY : null,
    ...next,
  });
  await tx.mutate.pulsePasses.update({id: pass.id, status: isPartial ? 'partial' : 'done'});
}

export async function carryOut(services: Services, passId: string, signal: AbortSignal): Promise<void> {
  const turnAt = async (stage: Stage): Promise<Turn> => {
    signal.throwIfAborted();
    const pass = await services.db.run(zql.pulsePasses.where('id', passId).one());
    if (pass?.status !== 'running') throw new Cancelled();
    const notes = await services.db.run(lastNotes(pass.sheetId, stage));
    return {services, signal, pass, stage, notes, actor: actorFor(pass.workspaceId, stage), now: pass.startedAt};
  };
  try {
    const first = await turnAt('gate');
    await within(first, work => withdrawLapsed(work, first.pass.workspaceId, first.pass.sheetId));
    for (const stage of STAGES_OF[first.pass.kind]) await takeTurn(await turnAt(stage));
    const turn = await turnAt('finalizer');
    await within(turn, work => close(work, turn));
  } catch (error) {
    if (!(error instanceof Cancelled)) throw error;
  }
}

export const passTask = defineTask<{passId: string}>({
  name: 'workflow_pass',
  // A pass waits for batches, so it must not take up the workers that drive them.
  lane: 'workflow',
  insists: true,
  run: ({passId}, {services, signal}) => carryOut(services, passId, signal),
});

/** The caller has locked the workflow. */
export async function beginPass(
  {tx, sql}: Work,
  {id: sheetId, workspaceId}: Workflow,
  kind: PassKind,
  now: number,
  focus = '',
): Promise<string> {
  if (await tx.run(zql.pulsePasses.where('sheetId', sheetId).where('status', 'running').one()))
    throw new Refusal('conflict', 'This workflow is already running. Wait for it, or cancel it.');
  const id = randomId();
  await tx.mutate.pulsePasses.insert({
    id,
    workspaceId,
    sheetId,
    kind,
    focus,
    status: 'running',
    worklist: {},
    startedAt: now,
  });
  await enqueue(sql, passTask, {passId: id});
  return id;
}

async function beginIfDue(work: Work, id: string, now: number): Promise<string | undefined> {
  const {tx, sql} = work;
  await sql`select from workflows where id = ${id} for no key update`;
  const workflow = await tx.run(zql.workflows.where('id', id).one());
  const passes = await tx.run(
    zql.pulsePasses
      .where('sheetId', id)
      .where(({or, cmp}) => or(cmp('status', 'running'), cmp('startedAt', '>', now - DAY))),
  );
  if (!workflow || passes.some(({status}) => status === 'running')) return undefined;
  const {runAt, pulseAt, fixAt, settings} = workflow;
  const begin = async (kind: PassKind, change: Partial<Workflow>): Promise<string> => {
    await tx.mutate.workflows.update({...change, id});
    return beginPass(work, workflow, kind, now);
  };
  // A run goes first, but only once, so that a frequent one cannot keep a Pulse waiting.
  const hasWaited = passes.some(({kind, startedAt}) => kind === 'run' && startedAt >= pulseAt);
  if (settings.runCron && runAt !== null && runAt <= now && !(hasWaited && pulseAt <= now))
    return begin('run', {runAt: nextScheduled(settings.runCron, settings.timeZone, now)});
  if (pulseAt <= now) return begin('pulse', nextPassTime(now, settings, UNFINISHED));
  const fixes = passes.filter(({kind}) => kind === 'fix').map(({startedAt}) => startedAt);
  return fixAt !== null && fixAt <= now && settings.automatic.technical && mayFix(now, fixes)
    ? begin('fix', {fixAt: null})
    : undefined;
}

/** Starts whatever is due at `now`, and gives the passes' ids. */
export async function beginDue(services: Services, now: number): Promise<string[]> {
  const {sql, log} = services;
  const due = await sql<{id: string}[]>`
    select id from workflows w join sheets s using (id)
    where ${isOnSchedule(sql)} and least(pulse_at, run_at, fix_at) <= ${timestamp(sql, now)}`;
  const begun: string[] = [];
  for (const {id} of due) {
    const passId = await inTransaction(services, work => beginIfDue(work, id, now)).catch(err =>
      log.error({err, id}, 'a workflow did not start'),
    );
    if (passId) begun.push(passId);
  }
  return begun;
}
