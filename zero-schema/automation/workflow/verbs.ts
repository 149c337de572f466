import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import {PackKey} from '../../sheets/targets/pack.ts';
import type {Issue, Research, Workflow} from './rows.ts';
import {
  ConstraintSchema,
  DEFERRABLE,
  GoalSchema,
  MANUAL_KINDS,
  Note,
  PlanStepSchema,
  type PublishedFile,
  type Recheck,
  SettingsSchema,
} from './workflow.ts';

export const readWorkflow = defineVerb({
  name: 'workflow.get',
  description: "Gives a sheet's workflow, its goals' values now, its open issues, and any drift that awaits review.",
  role: 'viewer',
  effect: 'read',
  args: v.object({sheetId: Id}),
  returns: returns<{
    workflow: Workflow;
    values: (number | null)[];
    issues: Issue[];
    /** Decisions that could now only be refused. They are withdrawn within a minute. */
    lapsed: {issueId: string; why: string}[];
    drift: string[];
    budgetLeft: number;
  } | null>(),
});

export const readRechecks = defineVerb({
  name: 'workflow.rechecks',
  description: "Gives the receipts of a sheet's 50 latest rechecks, or of one record's.",
  role: 'viewer',
  effect: 'read',
  args: v.object({sheetId: Id, recordId: v.optional(Id)}),
  returns: returns<Recheck[]>(),
});

export const saveWorkflow = defineVerb({
  name: 'workflow.save',
  description:
    "Creates or changes a sheet's workflow. What is left out stays. The first goal is the primary one, and saving steps approves them.",
  role: 'editor',
  effect: 'change',
  args: v.object({
    sheetId: Id,
    goals: v.optional(v.pipe(v.array(GoalSchema), v.maxLength(8))),
    constraints: v.optional(v.pipe(v.array(ConstraintSchema), v.maxLength(30))),
    steps: v.optional(
      v.pipe(
        v.array(PlanStepSchema),
        v.maxLength(30),
        v.check(steps => new Set(steps.map(({id}) => id)).size === steps.length, 'two steps have the same id'),
      ),
    ),
    settings: v.optional(v.partial(SettingsSchema)),
  }),
});

export const adjustStep = defineVerb({
  name: 'workflow.adjust_step',
  description: 'Switches a step of the plan on or off, or moves it to a place counted from 0.',
  role: 'editor',
  effect: 'change',
  args: v.object({
    sheetId: Id,
    stepId: PackKey,
    enabled: v.optional(v.boolean()),
    place: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0))),
  }),
});

export const copyWorkflow = defineVerb({
  name: 'workflow.copy',
  description: "Gives a sheet another sheet's goals, constraints and plan, matching columns by name.",
  role: 'editor',
  effect: 'change',
  args: v.object({sheetId: Id, from: v.object({sheetId: Id})}),
});

export const startPass = defineVerb({
  name: 'workflow.start',
  description:
    "Starts a Workflow Pulse, a run of the plan's steps (`run`), or one reviewer. Goal Work takes a `focus`, or a question to research.",
  role: 'editor',
  effect: 'run',
  args: v.object({sheetId: Id, kind: v.optional(v.picklist(MANUAL_KINDS), 'pulse'), focus: v.optional(Note, '')}),
  returns: returns<{passId: string}>(),
});

export const deferReviewer = defineVerb({
  name: 'workflow.defer',
  description:
    'Keeps Goal Work or Architecture out of each Workflow Pulse until a day, for a `reason`. Null ends the deferral.',
  role: 'editor',
  effect: 'change',
  args: v.object({
    sheetId: Id,
    reviewer: v.picklist(DEFERRABLE),
    until: v.nullable(v.pipe(v.string(), v.isoDate('must be a date such as 2030-01-31'))),
    reason: v.optional(Note, ''),
  }),
});

export const readResearch = defineVerb({
  name: 'workflow.research',
  description:
    "Gives a workflow's latest research: questions, dated sources, facts, hypotheses, trials and working notes.",
  role: 'viewer',
  effect: 'read',
  args: v.object({sheetId: Id}),
  returns: returns<Research[]>(),
});

export const readPublished = defineVerb({
  name: 'workflow.published',
  description: 'Lists the files that a workflow has published, newest first. Each is at `/sheets/ID/published/FILE`.',
  role: 'viewer',
  effect: 'read',
  args: v.object({sheetId: Id}),
  returns: returns<PublishedFile[]>(),
});

export const cancelPass = defineVerb({
  name: 'workflow.cancel',
  description: "Stops a workflow's running pass, and the batches that it started.",
  role: 'editor',
  effect: 'edit',
  args: v.object({sheetId: Id}),
});

export const decideIssue = defineVerb({
  name: 'workflow.decide',
  description:
    "Approves an issue's decision and applies it as the caller, or rejects it for good. One with several answers needs a `choice`, counted from 0.",
  role: 'editor',
  effect: 'run',
  args: v.object({
    issueId: Id,
    approve: v.boolean(),
    choice: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0))),
  }),
});

export const testChoice = defineVerb({
  name: 'workflow.test',
  description: 'Tests a challenged choice: fires what it rules out on a few rows, as the caller. The constraint stays.',
  role: 'editor',
  effect: 'run',
  args: v.object({issueId: Id}),
  returns: returns<{batchId: string}>(),
});

export const undoIssue = defineVerb({
  name: 'workflow.undo',
  description: 'Takes back what was changed for an issue, and remembers not to do it again.',
  role: 'editor',
  effect: 'edit',
  args: v.object({issueId: Id}),
});

export const setWebhook = defineVerb({
  name: 'workflow.set_webhook',
  description: "Sets the Slack-compatible webhook of a workflow's sheet. Null removes it.",
  role: 'owner',
  effect: 'change',
  secret: true,
  args: v.object({
    sheetId: Id,
    url: v.nullable(v.pipe(Note, v.url('is not a web address'), v.regex(/^https?:/i, 'must begin with http or https'))),
  }),
});

export const postMessage = defineVerb({
  name: 'workflow.post',
  description: "Sends a message to a workflow's webhook.",
  role: 'editor',
  effect: 'outward',
  args: v.object({sheetId: Id, text: Note}),
});
