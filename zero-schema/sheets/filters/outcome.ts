import {type FireStanding, failureAmong, isLive, type PackState} from '../targets/cell-status.ts';
import type {RowOutcome} from './filter.ts';

/** A record has one outcome: a find outranks an error, which outranks nothing. It has none while it may yet find. */
export function outcomeOfFires(fires: readonly FireStanding[]): RowOutcome | undefined {
  const statuses = fires.map(({status}) => status);
  if (statuses.includes('found')) return 'found';
  if (statuses.some(isLive)) return undefined;
  if (failureAmong(fires)) return 'errors';
  return statuses.includes('not_found') ? 'nothing' : 'untried';
}

/** A batch's counts and the lists that they open both read this. */
export const outcomeOf = (states: readonly PackState[], batchId?: string): RowOutcome | undefined =>
  outcomeOfFires(
    states
      .flatMap(state => Object.values(state.chips))
      .filter(chip => batchId === undefined || chip.batchId === batchId),
  );
