import {boolean, enumeration, json, number, relationships, string, table} from '@rocicorp/zero';
import {snakeCased} from '../../core/snake-case.ts';
import type {Fact, ResearchSource, Search, TrialRun} from './research.ts';
import type {
  Baseline,
  Choice,
  Constraint,
  Deferrals,
  Evidence,
  Forecast,
  Goal,
  IssueKind,
  IssueOutcome,
  PassKind,
  PlannedCall,
  PlanStep,
  Stage,
  Trial,
  WorkflowSettings,
  Worklist,
} from './workflow.ts';

const owned = {id: string(), workspaceId: string()};

const workflows = table('workflows')
  .columns(
    snakeCased({
      ...owned,
      /** The first is the primary one. */
      goals: json<Goal[]>(),
      constraints: json<Constraint[]>(),
      steps: json<PlanStep[]>(),
      settings: json<WorkflowSettings>(),
      baseline: json<Baseline>(),
      deferrals: json<Deferrals>(),
      hasWebhook: boolean(),
      pulseAt: number(),
      pulseReason: string(),
      runAt: number().optional(),
      fixAt: number().optional(),
    }),
  )
  .primaryKey('id');

const workflowReadings = table('workflowReadings')
  .from('workflow_readings')
  .columns(
    snakeCased({
      ...owned,
      sheetId: string(),
      measure: string(),
      value: number().optional(),
      takenAt: number(),
    }),
  )
  .primaryKey('id');

const pulsePasses = table('pulsePasses')
  .from('pulse_passes')
  .columns(
    snakeCased({
      ...owned,
      sheetId: string(),
      kind: enumeration<PassKind>(),
      focus: string(),
      status: enumeration<'running' | 'done' | 'partial' | 'cancelled'>(),
      worklist: json<Worklist>(),
      startedAt: number(),
    }),
  )
  .primaryKey('id');

const pulseReviews = table('pulseReviews')
  .from('pulse_reviews')
  .columns(
    snakeCased({
      ...owned,
      sheetId: string(),
      passId: string(),
      stage: enumeration<Stage>(),
      status: enumeration<'done' | 'skipped' | 'failed'>(),
      note: string(),
      cost: number(),
      nextCheckAt: number().optional(),
      createdAt: number(),
    }),
  )
  .primaryKey('id');

const pulseIssues = table('pulseIssues')
  .from('pulse_issues')
  .columns(
    snakeCased({
      ...owned,
      sheetId: string(),
      /** The pass in which it last changed state. */
      passId: string(),
      stage: enumeration<Stage>(),
      kind: enumeration<IssueKind>(),
      title: string(),
      detail: string(),
      evidence: json<Evidence>(),
      status: enumeration<'open' | 'closed'>(),
      outcome: enumeration<IssueOutcome>(),
      actionTaken: string().optional(),
      /** The events that undoing it takes back. */
      undoable: json<string[]>(),
      forecast: json<Forecast>().optional(),
      timesSeen: number(),
      createdAt: number(),
      updatedAt: number(),
    }),
  )
  .primaryKey('id');

const pulseDecisions = table('pulseDecisions')
  .from('pulse_decisions')
  .columns(
    snakeCased({
      ...owned,
      status: enumeration<'pending' | 'approved' | 'applied' | 'rejected' | 'withdrawn'>(),
      why: string(),
      calls: json<PlannedCall[]>(),
      /** In place of `calls`, when there are several answers. */
      choices: json<Choice[]>(),
      /** A digest of what the calls would replace, so that a late click cannot overwrite newer work. */
      basis: string(),
      trial: json<Trial>().optional(),
      trialBatchId: string().optional(),
      decidedBy: string().optional(),
      decidedAt: number().optional(),
    }),
  )
  .primaryKey('id');

const pulseResearch = table('pulseResearch')
  .from('pulse_research')
  .columns(
    snakeCased({
      ...owned,
      sheetId: string(),
      passId: string(),
      stage: enumeration<Stage>(),
      question: string(),
      searches: json<Search[]>(),
      sources: json<ResearchSource[]>(),
      facts: json<Fact[]>(),
      hypotheses: json<string[]>(),
      trials: json<TrialRun[]>(),
      /** The working note: reasoning, limits and next questions. It outlasts a pass that is cut short. */
      note: string(),
      /** What its searches and trials cost. */
      credits: number(),
      createdAt: number(),
    }),
  )
  .primaryKey('id');

export const workflowTables = [
  workflows,
  workflowReadings,
  pulsePasses,
  pulseReviews,
  pulseIssues,
  pulseDecisions,
  pulseResearch,
] as const;

export const workflowRelationships = [
  relationships(pulseIssues, ({one}) => ({
    decision: one({sourceField: ['id'], destField: ['id'], destSchema: pulseDecisions}),
  })),
  relationships(pulsePasses, ({many}) => ({
    reviews: many({sourceField: ['id'], destField: ['passId'], destSchema: pulseReviews}),
  })),
] as const;
