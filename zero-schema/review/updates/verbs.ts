import * as v from 'valibot';
import {ScheduleSchema} from '../../core/schedule.ts';
import {Id} from '../../core/verbs/args.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import {counted} from '../../core/words.ts';
import {getPackState} from '../../enrich/fires/predict.ts';
import type {Finding} from '../../schema.ts';
import {openRecord, recordName} from '../../sheets/records/lookups.ts';
import {TRIAGE_STATES} from '../../sheets/targets/cell-status.ts';
import {getPack} from '../../sheets/targets/lookups.ts';
import {type Decision, decideAll} from '../triage/decide.ts';
import {getFinding} from '../triage/open.ts';
import {Moment, Search} from './args.ts';
import {type Board, BoardSchema, type Closing, MOST_DISMISSED, Rows, type Unchecked} from './board.ts';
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
    itemIds: v.optional(v.pipe(v.array(Id), v.maxLength(1000))),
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

export const readBoard = defineVerb({
  name: 'updates.board',
  description: 'Gives What’s new: a page of organisations with their best updates, best first, and the totals.',
  role: 'viewer',
  effect: 'read',
  args: BoardSchema,
  returns: returns<Board>(),
});

export const countNew = defineVerb({
  name: 'updates.count_new',
  description: 'Counts the undecided updates since the last digest or, if there has been none, from the last check.',
  role: 'viewer',
  effect: 'read',
  args: v.object({sheetId: Id}),
  returns: returns<number>(),
});

export const listUnchecked = defineVerb({
  name: 'updates.unchecked',
  description: 'Lists the first 500 records that their last check could not read, with the reasons.',
  role: 'viewer',
  effect: 'read',
  args: v.object(Rows),
  returns: returns<Unchecked[]>(),
});

export const listClosing = defineVerb({
  name: 'updates.closing',
  description: 'Lists the first 500 dates of the next 90 days, from open calls and from the date column `columnId`.',
  role: 'viewer',
  effect: 'read',
  args: v.object({...Rows, columnId: v.optional(Id)}),
  returns: returns<Closing[]>(),
});

export const dismissUpdates = defineVerb({
  name: 'updates.dismiss',
  description: 'Discards those of one record’s updates that are still undecided, as one event.',
  role: 'editor',
  effect: 'edit',
  args: v.object({recordId: Id, itemIds: v.pipe(v.array(Id), v.maxLength(MOST_DISMISSED))}),
  async run(scope, {recordId, itemIds}) {
    const {record, sheet} = await openRecord(scope, recordId);
    const rest: [Finding, Decision][] = [];
    for (const id of new Set(itemIds)) {
      const finding = await getFinding(scope, id);
      if (finding.state !== 'pending' || finding.recordId !== recordId) continue;
      const {finalized} = await getPackState(scope, recordId, await getPack(scope, finding.packKey));
      if (!finalized) rest.push([finding, {state: 'discarded', reason: 'Dismissed with the rest'}]);
    }
    await decideAll(scope, record, rest);
    scope.journal.summary = `dismissed ${counted(rest.length, 'update')} for ${recordName(sheet, record)}`;
  },
});
