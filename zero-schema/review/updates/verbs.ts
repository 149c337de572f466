import * as v from 'valibot';
import {ScheduleSchema} from '../../core/schedule.ts';
import {Id} from '../../core/verbs/args.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import {TRIAGE_STATES} from '../../sheets/targets/cell-status.ts';
import {Moment, Search} from './args.ts';
import {type Check, UPDATE_KINDS, type Update} from './update.ts';

const WatchColumnIds = v.optional(v.pipe(v.array(Id), v.maxLength(20, 'names more than 20 columns')));
const Budget = v.optional(v.pipe(v.number(), v.minValue(0, 'cannot be negative'), v.maxValue(1_000_000)));

export const startCheck = defineVerb({
  name: 'updates.check',
  description:
    'Checks a whole sheet for new stories, changed pages and changed facts. The pages in `watchColumnIds` are ' +
    'watched from now on. It asks only free connectors unless it, or the sheet’s plan, has a `budget` in credits. ' +
    'While a check is running, the caller joins it.',
  role: 'editor',
  effect: 'run',
  args: v.object({sheetId: Id, watchColumnIds: WatchColumnIds, budget: Budget}),
  returns: returns<{checkId: string}>(),
});

export const readCheck = defineVerb({
  name: 'updates.get_check',
  description:
    'Gives a check’s status and counts. It is `running`, `done`, `cancelled`, or `partial` when it ended with ' +
    'records that could not be checked.',
  role: 'viewer',
  effect: 'read',
  args: v.object({checkId: Id}),
  returns: returns<Check>(),
});

export const cancelCheck = defineVerb({
  name: 'updates.cancel_check',
  description: 'Stops a running check. What it has found stays.',
  role: 'editor',
  effect: 'run',
  args: v.object({checkId: Id}),
});

export const planChecks = defineVerb({
  name: 'updates.plan',
  description:
    'Sets when a sheet is checked by itself (null for never), which columns’ pages are watched, and the credits that ' +
    'each check may spend. What is left out stays as it is.',
  role: 'editor',
  effect: 'change',
  args: v.object({
    sheetId: Id,
    schedule: v.optional(v.nullable(ScheduleSchema)),
    watchColumnIds: WatchColumnIds,
    budget: Budget,
  }),
});

export const readUpdates = defineVerb({
  name: 'updates.list',
  description:
    'Lists a sheet’s stories, changed pages and changed facts, newest first. `since` is an ISO date or a time in ' +
    'milliseconds, and keeps those first seen since then. Decide on one with the `item.*` verbs.',
  role: 'viewer',
  effect: 'read',
  args: v.object({
    sheetId: Id,
    since: v.optional(Moment),
    recordId: v.optional(Id),
    kinds: v.optional(v.array(v.picklist(UPDATE_KINDS))),
    states: v.optional(v.array(v.picklist(TRIAGE_STATES))),
    search: Search,
    limit: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(1000)), 100),
    cursor: v.optional(Id),
  }),
  returns: returns<{rows: Update[]; next: string | null}>(),
});

export const setMonthLater = defineVerb({
  name: 'sample.set_month_later',
  description: 'Moves the sample’s invented web a month on, or back, so that a check has something to find.',
  role: 'editor',
  effect: 'change',
  args: v.object({sheetId: Id, later: v.boolean()}),
});
