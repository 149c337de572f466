import {Fragment, type ReactNode} from 'react';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import {type Batch, firedRows} from '../../../zero-schema/enrich/batches/batch.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import {useViewState} from '../../sheets/records/view-state.ts';
import {useBatches} from './use-batches.ts';

const COUNTS = ['found', 'nothing', 'errors'] as const;
export type Count = (typeof COUNTS)[number];

export const countFilter = ({id, bundleKey, recordId}: Batch, is: Count): Filter =>
  recordId ? [{kind: 'records', ids: [recordId]}] : [{kind: 'outcome', bundleKey, is, batchId: id}];

/** "96 fired: 71 found, 19 nothing, 6 errors". Each count is a filter, and the total shows errors first. */
export function BatchCounts({batch, onChoose}: {batch: Batch; onChoose?(): void}): ReactNode {
  const {follow} = useBatches();
  const [{filter}] = useViewState();
  const isOn = (is: Count): boolean => JSON.stringify(filter) === JSON.stringify(countFilter(batch, is));
  function choose(is: Count): void {
    follow(batch, isOn(is) && !onChoose ? [] : countFilter(batch, is));
    onChoose?.();
  }
  const first = (['errors', 'found', 'nothing'] as const).find(is => batch[is] > 0);
  return (
    <span className="batch-counts">
      <button type="button" className="link" disabled={!first} onClick={() => first && choose(first)}>
        {figure(firedRows(batch))} fired
      </button>
      {COUNTS.map((is, index) => (
        <Fragment key={is}>
          {index === 0 ? ': ' : ', '}
          <button
            type="button"
            className={`link ${is}`}
            disabled={batch[is] === 0 && !isOn(is)}
            aria-pressed={isOn(is)}
            onClick={() => choose(is)}
          >
            {is === 'errors' ? counted(batch.errors, 'error') : `${figure(batch[is])} ${is}`}
          </button>
        </Fragment>
      ))}
    </span>
  );
}
