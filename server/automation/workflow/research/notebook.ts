import {forbidsStep} from '../../../../zero-schema/automation/workflow/constraints.ts';
import type {TrialRun} from '../../../../zero-schema/automation/workflow/research.ts';
import type {Research} from '../../../../zero-schema/automation/workflow/rows.ts';
import {DAY} from '../../../../zero-schema/automation/workflow/workflow.ts';
import {counted} from '../../../../zero-schema/core/words.ts';
import {zql} from '../../../../zero-schema/schema.ts';
import type {Step} from '../../../../zero-schema/sheets/targets/pack.ts';
import {timestamp} from '../../../core/database/sql.ts';
import type {Errand} from '../../../enrich/requests/ledger.ts';
import {budgetLeft} from '../guard.ts';
import type {Outline} from '../look.ts';
import {type Turn, within} from '../turn.ts';

const MOST_CREDITS = 30;
const STANDS_FOR = 30 * DAY;

/** One review's research. `allowance` is what its searches and trials may cost, and `held` is why it may make none. */
export type Notebook = {turn: Turn; outline: Outline; page: Research; allowance: number; held: string | null};

function whyHeld({pass}: Turn, {workflow}: Outline): string | null {
  if (workflow.settings.autonomy === 'ask') return 'Autonomy is at “Ask first”, so it ran no search or trial.';
  return pass.worklist.drift?.due ? 'Plan Drift is due, so it ran no search or trial.' : null;
}

/** A resumed pass gets back what it had written. */
export async function openNotebook(turn: Turn, outline: Outline, question: string): Promise<Notebook> {
  const {services, pass, stage, now} = turn;
  const id = `${pass.id}:${stage}`;
  const page = (await services.db.run(zql.pulseResearch.where('id', id).one())) ?? {
    id,
    workspaceId: pass.workspaceId,
    sheetId: pass.sheetId,
    passId: pass.id,
    stage,
    question,
    searches: [],
    sources: [],
    facts: [],
    hypotheses: [],
    trials: [],
    note: '',
    credits: 0,
    createdAt: now,
  };
  // The plan's own steps need the budget too.
  const half = ((await budgetLeft(services.sql, outline.workflow)) + page.credits) / 2;
  return {turn, outline, page, allowance: Math.min(MOST_CREDITS, half), held: whyHeld(turn, outline)};
}

export async function write(notebook: Notebook, change: Partial<Research>): Promise<void> {
  notebook.page = {...notebook.page, ...change};
  await within(notebook.turn, ({tx}) => tx.mutate.pulseResearch.upsert(notebook.page));
}

/** Adds what it does not have yet. */
export function note(notebook: Notebook, {facts = [], hypotheses = []}: Partial<Research>): Promise<void> {
  const distinct = <Entry>(entries: Entry[]): Entry[] => [
    ...new Map(
      entries.map(each => [
        JSON.stringify(typeof each === 'string' ? each : Object.values(each as object).sort()),
        each,
      ]),
    ).values(),
  ];
  const {page} = notebook;
  return write(notebook, {
    facts: distinct([...page.facts, ...facts]),
    hypotheses: distinct([...page.hypotheses, ...hypotheses]),
  });
}

export const errandOf = ({turn: {pass}}: Notebook): Errand => ({
  purpose: 'review',
  workspaceId: pass.workspaceId,
  sheetId: pass.sheetId,
});

/** Why a connector may not be asked now, at this cost. */
export async function whyNot(notebook: Notebook, step: Step, credits: number): Promise<string | null> {
  const {turn, outline, page, allowance, held} = notebook;
  const broken = outline.workflow.constraints.find(each => forbidsStep(each, step));
  if (held || broken) return held ?? `The constraint “${broken?.text}” rules it out.`;
  const isDear =
    credits > 0 &&
    (page.credits + credits > allowance || credits > (await budgetLeft(turn.services.sql, outline.workflow)));
  return isDear ? 'It would cost more than this review may spend.' : null;
}

/** This reviewer's trials of the last 30 days, newest first. They are used again, not repeated. */
export async function recentTrials({turn: {services, pass, stage, now}}: Notebook): Promise<TrialRun[]> {
  const {sql} = services;
  const rows = await sql<{trials: TrialRun[]}[]>`
    select trials from pulse_research
    where sheet_id = ${pass.sheetId} and stage = ${stage} and created_at > ${timestamp(sql, now - STANDS_FOR)}
    order by created_at desc`;
  return rows.flatMap(({trials}) => trials.filter(({isWhole}) => isWhole));
}

export async function wasAskedLately({turn: {services, pass, now}, page}: Notebook): Promise<boolean> {
  const earlier = zql.pulseResearch.where('sheetId', pass.sheetId).where('id', '!=', page.id);
  const same = await services.db.run(
    earlier.where('question', page.question).where('createdAt', '>', now - STANDS_FOR),
  );
  return same.some(({sources}) => sources.length > 0);
}

export function effortWords({page: {searches, trials, sources}}: Notebook): string {
  const parts = [
    searches.length > 0 && counted(searches.length, 'search', 'searches'),
    trials.length > 0 && counted(trials.length, 'trial'),
    sources.length > 0 && `${counted(sources.length, 'source')} read`,
  ].filter(Boolean);
  return parts.length > 0 ? `Research: ${parts.join(', ')}.` : '';
}
