import * as v from 'valibot';
import {CONNECTOR_IDS} from '../../catalogue.ts';
import type {JsonObject} from '../../core/json.ts';
import {TimeZone} from '../../core/schedule.ts';
import {Id, Name, Text} from '../../core/verbs/args.ts';
import type {Exchange} from '../../enrich/fires/receipt.ts';
import {FilterSchema} from '../../sheets/filters/filter.ts';
import type {ColumnType} from '../../sheets/records/cell.ts';
import {PackKey} from '../../sheets/targets/pack.ts';
import type {Grounds} from './research.ts';

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

export const Note = v.pipe(Text, v.trim(), v.maxLength(2000, 'is longer than 2,000 characters'));

export const METRICS = ['coverage', 'candidates', 'freshness', 'accept-rate', 'cost'] as const;
export type Metric = (typeof METRICS)[number];
export const METRIC_NAMES: Record<Metric, string> = {
  coverage: 'Coverage',
  candidates: 'Missing rows with a suggestion',
  freshness: 'Freshness',
  'accept-rate': 'Accept rate',
  cost: 'Cost per accepted value',
};

export const GoalSchema = v.pipe(
  v.object({
    metric: v.picklist(METRICS),
    columnId: Id,
    target: v.pipe(v.number(), v.finite(), v.minValue(0, 'cannot be below 0')),
    by: v.pipe(v.string(), v.isoDate('must be a date such as 2030-01-31')),
  }),
  v.check(({metric, target}) => metric === 'cost' || target <= 100, 'a percentage cannot be above 100'),
);

export const ConstraintSchema = v.object({
  kind: v.picklist(['boundary', 'choice']),
  text: Name,
  /** A connector that the workflow must not fire. */
  avoid: v.optional(v.picklist(CONNECTOR_IDS)),
  /** Rules out every paid connector. */
  freeOnly: v.optional(v.boolean()),
  /** A column whose values it must not change. */
  columnId: v.optional(Id),
  /** Rows that it must neither fire on nor change. */
  rows: v.optional(FilterSchema),
});

export const STEP_MODES = ['fill', 'recheck-links', 'recheck-no-data'] as const;

export const PlanStepSchema = v.object({
  id: PackKey,
  bundleKey: PackKey,
  filter: v.optional(FilterSchema, []),
  mode: v.optional(v.picklist(STEP_MODES), 'fill'),
  olderThanDays: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(3650)), 30),
  enabled: v.optional(v.boolean(), true),
});

export const LEVELS = ['ask', 'run', 'edit', 'full'] as const;
export type Level = (typeof LEVELS)[number];
export const LEVEL_NAMES: Record<Level, string> = {
  ask: 'Ask first',
  run: 'Run steps',
  edit: 'Edit workflow',
  full: 'Full',
};

export const SettingsSchema = v.object({
  autonomy: v.picklist(LEVELS),
  /** Credits a calendar month. */
  budget: v.pipe(v.number(), v.minValue(0, 'cannot be below 0'), v.maxValue(100_000_000)),
  /** Cron expressions, at most daily. Without them the plan runs by hand, and each pass picks its next time. */
  runCron: v.nullable(Name),
  pulseCron: v.nullable(Name),
  /** Of both schedules. Left out, it is UTC. */
  timeZone: v.optional(TimeZone),
  automatic: v.object({goal: v.boolean(), architecture: v.boolean(), technical: v.boolean()}),
  goalModel: v.nullable(Name),
  upkeepModel: v.nullable(Name),
  /** The name of the saved export to publish. */
  publish: v.nullable(Name),
  /** What Goal Work attends to, or the question that it asks, whenever a run gives it no other. */
  focus: v.nullable(Note),
});

export type Goal = v.InferOutput<typeof GoalSchema>;
export type Constraint = v.InferOutput<typeof ConstraintSchema>;
export type PlanStep = v.InferOutput<typeof PlanStepSchema>;
export type WorkflowSettings = v.InferOutput<typeof SettingsSchema>;

export const DEFAULT_SETTINGS: WorkflowSettings = {
  autonomy: 'run',
  budget: 0,
  runCron: null,
  pulseCron: null,
  automatic: {goal: true, architecture: true, technical: true},
  goalModel: null,
  upkeepModel: null,
  publish: null,
  focus: null,
};

export const REVIEWERS = ['goal', 'architecture', 'technical'] as const;
export type Reviewer = (typeof REVIEWERS)[number];
export const DEFERRABLE = ['goal', 'architecture'] as const;
export type Deferrable = (typeof DEFERRABLE)[number];
export type Deferrals = Partial<Record<Deferrable, {until: number; reason: string}>>;
export type Stage = 'steps' | 'gate' | 'drift' | Reviewer | 'finalizer';
export const STAGE_NAMES: Record<Stage, string> = {
  steps: 'Plan steps',
  gate: 'Gate',
  drift: 'Plan Drift',
  goal: 'Goal Work',
  architecture: 'Architecture',
  technical: 'Technical',
  finalizer: 'Finalizer',
};

export const MANUAL_KINDS = ['pulse', 'run', 'drift', ...REVIEWERS] as const;
export type PassKind = (typeof MANUAL_KINDS)[number] | 'fix';
export const STAGES_OF: Record<PassKind, readonly Stage[]> = {
  pulse: ['gate', 'drift', ...REVIEWERS, 'finalizer'],
  run: ['steps', 'finalizer'],
  fix: ['gate', 'drift', 'technical'],
  drift: ['drift'],
  goal: ['goal'],
  architecture: ['architecture'],
  technical: ['technical'],
};

export type Worklist = Partial<Record<Stage, {due: boolean; why: string}>>;

/** The sheet as it was when the plan was approved. Drift is measured from it. */
export type Baseline = {columns: {id: string; name: string; type: ColumnType}[]; ready: string[]};

export type PlannedCall = {verb: string; args: JsonObject};
/** One of several answers to a decision. */
export type Choice = {words: string; calls: PlannedCall[]};
/** A small fire that a choice rules out, which a person may make before deciding on that choice. */
export type Trial = {words: string; call: PlannedCall};
export type Evidence = {
  bundleKey?: string;
  recordIds: string[];
  fireIds: string[];
  exchanges?: Exchange[];
  /** The model that suggested it. */
  model?: string;
  grounds?: Grounds;
};
/** A link is rechecked by a plain request, and a "no data" mark by fires. */
export type RecheckReceipt = {fireIds: string[]; exchanges: Exchange[]};
export type Recheck = {
  recordId: string;
  columnId: string;
  name: string;
  triedAt: number;
  isSound: boolean | null;
  receipt: RecheckReceipt;
};
export type PublishedFile = {
  id: string;
  fileName: string;
  contentType: string;
  isChanges: boolean;
  bytes: number;
  createdAt: number;
};
export type Measure = Pick<Goal, 'metric' | 'columnId'>;
/** How an action's own results are told from all others. */
export type Cause = {
  since: number;
  /** The batches and single fires that it started. */
  started: string[];
  /** The steps that it added or changed, each as "pack step". Their later fires are its doing. */
  steps: string[];
  /** True if it added a step that rechecks. */
  rechecks: boolean;
};
/** What an action should move, and by when. Each later review gives a `verdict`, which is final on that date. */
export type Forecast = Measure & {
  before: number | null;
  checkAt: number;
  cause?: Cause;
  verdict?: string;
  isFinal?: boolean;
};

export type IssueKind = 'fault' | 'action' | 'proposal' | 'challenge';
export type IssueOutcome =
  'fixed' | 'fix-failed' | 'not-a-problem' | 'decision' | 'platform' | 'rejected' | 'withdrawn';

export const measureKey = ({metric, columnId}: Measure): string => `${metric}:${columnId}`;

export function readingWords(metric: Metric, value: number | null | undefined): string {
  if (value === null || value === undefined) return 'unknown';
  return metric === 'cost' ? `${Number(value.toFixed(2))} credits` : `${Math.round(value)}%`;
}

export const meets = ({metric, target}: Goal, value: number | null): boolean =>
  value !== null && (metric === 'cost' ? value <= target : value >= target);
