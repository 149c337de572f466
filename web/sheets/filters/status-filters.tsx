import type {ReactNode} from 'react';
import type {Condition, Status} from '../../../zero-schema/sheets/filters/filter.ts';
import {useSession} from '../../core/accounts/session.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {useSheet} from '../records/sheet-context.ts';
import {countWords, useCellCount, useCount} from '../records/use-count.ts';
import {STATUS_LABELS, STATUS_MEANINGS} from './condition-words.ts';
import {useCondition} from './use-condition.ts';

type SegmentProps = {label: string; place: number; counts: Condition | undefined; pressed: boolean; choose(): void};

function Segment({label, place, counts, pressed, choose}: SegmentProps): ReactNode {
  const {view} = useSheet();
  const count = useCount(counts ? [counts] : []);
  function run(): void {
    view.settle();
    choose();
  }
  useCommands([{label: `Show: ${label}`, group: 'Find', keys: [String(place)], run}]);
  return (
    <button
      type="button"
      aria-pressed={pressed}
      title={counts?.kind === 'status' ? STATUS_MEANINGS[counts.is] : undefined}
      onClick={run}
    >
      {label} {countWords(count)}
    </button>
  );
}

export function StatusFilters(): ReactNode {
  const {bundle, isFocused, hasAssignees} = useSheet();
  const {userId} = useSession().identity;
  const [status, setStatus] = useCondition(['status']);
  const [assignee, setAssignee] = useCondition(['assignee']);
  const last: Status[] = bundle.packs.every(pack => pack.shape === 'list') ? ['finalized', 'context'] : ['no-data'];
  const statuses: (Status | undefined)[] = [undefined, 'missing', 'review', 'errors', ...(isFocused ? last : [])];
  const [pack] = bundle.packs;
  const packKey = !isFocused && pack?.bundle ? pack.key : undefined;
  if (useCellCount(bundle.packs, 'by-rule') > 0) statuses.push('by-rule');
  if (status && !statuses.includes(status.is)) statuses.push(status.is);
  const mine = {kind: 'assignee', userId} as const;
  const showsMine = assignee?.userId === userId;
  return (
    <fieldset className="segments" aria-label="Rows to show">
      {statuses.map((is, index) => {
        const condition = is && ({kind: 'status', bundleKey: bundle.key, packKey, is} as const);
        return (
          <Segment
            key={is ?? 'all'}
            label={is ? STATUS_LABELS[is] : 'All'}
            place={index + 1}
            counts={condition}
            pressed={status?.is === is}
            choose={() => setStatus(condition)}
          />
        );
      })}
      {hasAssignees && (
        <Segment
          label="Mine"
          place={statuses.length + 1}
          counts={mine}
          pressed={showsMine}
          choose={() => setAssignee(showsMine ? undefined : mine)}
        />
      )}
    </fieldset>
  );
}
