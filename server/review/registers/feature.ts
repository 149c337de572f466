import type {Feature} from '../../core/feature.ts';
import {enqueue} from '../../core/jobs/task.ts';
import {queueOf} from '../../enrich/registers/load-edition.ts';
import {compareEditions} from './edition-changes.ts';
import {suggestAgain, takeBackFills} from './take-back.ts';

/** It comes before `triage`, which brings the rows' states into line with what this takes back. */
export const matches: Feature = {
  tasks: [compareEditions],
  derive: takeBackFills,
  fireHooks: {finished: suggestAgain},
  editionReplaced: (sql, replacement) =>
    enqueue(sql, compareEditions, replacement, {queue: queueOf(replacement.registerId)}),
};
