import {type ReactNode, useMemo} from 'react';
import {compileFilter} from '../../zero-schema/filters/evaluate.ts';
import {type Filter, STATUSES, type Status} from '../../zero-schema/filters/filter.ts';
import {useCommands} from '../commands/commands.ts';
import {useCount, useSheet} from '../sheet/sheet-context.ts';
import {useViewState} from '../sheet/view-state.ts';
import {figure} from '../ui/format.ts';

const LABELS: Record<Status, string> = {
  missing: 'Missing',
  review: 'To review',
  errors: 'Errors',
  'no-data': 'No data',
  finalized: 'Finalized',
};

function Segment({status, place}: {status: Status | undefined; place: number}): ReactNode {
  const {sheet, columns, packs, bundle, view} = useSheet();
  const [{filter}, update] = useViewState();
  const own = useMemo<Filter>(
    () => (status ? [{kind: 'status', bundleKey: bundle.key, is: status}] : []),
    [status, bundle.key],
  );
  const count = useCount(useMemo(() => compileFilter(own, {sheet, columns, packs}), [own, sheet, columns, packs]));
  const label = status ? LABELS[status] : 'All';
  function choose(): void {
    view.settle();
    update({filter: [...own, ...filter.filter(condition => condition.kind !== 'status')]});
  }
  useCommands([{label: `Show: ${label}`, group: 'Find', keys: [String(place)], run: choose}]);
  return (
    <button
      type="button"
      aria-pressed={filter.find(condition => condition.kind === 'status')?.is === status}
      onClick={choose}
    >
      {label} {figure(count)}
    </button>
  );
}

export function StatusFilters(): ReactNode {
  return (
    <fieldset className="segments" aria-label="Rows to show">
      {[undefined, ...STATUSES.slice(0, 4)].map((status, index) => (
        <Segment key={status ?? 'all'} status={status} place={index + 1} />
      ))}
    </fieldset>
  );
}
