import {Fragment, type ReactNode} from 'react';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import {type Batch, firedRows} from '../../../zero-schema/enrich/batches/batch.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import {useCount} from '../../sheets/records/use-count.ts';
import {useViewState} from '../../sheets/records/view-state.ts';
import {useBatches} from './use-batches.ts';

const COUNTS = ['found', 'nothing', 'errors'] as const;
export type Count = (typeof COUNTS)[number];

export const countFilter = ({id, bundleKey, recordId}: Batch, is: Count): Filter =>
  recordId ? [{kind: 'records', ids: [recordId]}] : [{kind: 'outcome', bundleKey, is, batchId: id}];

/** How many rows a count's list holds now. A row leaves it when it is fired again, or archived. */
export function useListed(batch: Batch | undefined, is: Count): number | undefined {
  const listed = useCount(batch && countFilter(batch, is));
  return batch?.recordId && listed ? Math.min(listed, batch[is]) : listed;
}

/** "96 fired: 71 found, 19 nothing, 6 errors", for the pack on screen. Each count is a filter, and the total shows errors first. */
export function BatchCounts({batch}: {batch: Batch}): ReactNode {
  const {follow} = useBatches();
  const [{filter}] = useViewState();
  // The batch's own figures stand in until the rows have been counted.
  const counts = {
    found: useListed(batch, 'found') ?? batch.found,
    nothing: useListed(batch, 'nothing') ?? batch.nothing,
    errors: useListed(batch, 'errors') ?? batch.errors,
  };
  const isOn = (is: Count): boolean => JSON.stringify(filter) === JSON.stringify(countFilter(batch, is));
  const choose = (is: Count): void => follow(batch, isOn(is) ? [] : countFilter(batch, is));
  const first = (['errors', 'found', 'nothing'] as const).find(is => counts[is] > 0);
  const gone = batch.status === 'running' ? 0 : firedRows(batch) - firedRows(counts);
  return (
    <span className="batch-counts">
      <button type="button" className="link" disabled={!first} onClick={() => first && choose(first)}>
        {figure(firedRows(counts))} fired
      </button>
      {COUNTS.map((is, index) => (
        <Fragment key={is}>
          {index === 0 ? ': ' : ', '}
          <button
            type="button"
            className={`link ${is}`}
            disabled={counts[is] === 0 && !isOn(is)}
            aria-pressed={isOn(is)}
            onClick={() => choose(is)}
          >
            {is === 'errors' ? counted(counts.errors, 'error') : `${figure(counts[is])} ${is}`}
          </button>
        </Fragment>
      ))}
      {gone > 0 && <span title="Fired again or archived since"> · {figure(gone)} changed since</span>}
    </span>
  );
}
