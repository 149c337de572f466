import {type ReactNode, useRef} from 'react';
import {figure} from '../../../zero-schema/core/words.ts';
import {type Board, MOST_EACH} from '../../../zero-schema/review/updates/board.ts';
import {UPDATE_LABELS, type UpdateLabel} from '../../../zero-schema/review/updates/labels.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Choice, TextField} from '../../core/widgets/field.tsx';
import {Popover} from '../../core/widgets/popover.tsx';
import {dayOrToday} from './words.ts';

export type Chosen = {
  since?: number;
  show: 'new' | 'kept' | 'all' | 'closing';
  search: string;
  labels: UpdateLabel[];
  each: number;
  page: number;
};

type Props = {chosen: Chosen; board: Board | undefined; choose(change: Partial<Chosen>): void};

const LABELS = Object.keys(UPDATE_LABELS) as UpdateLabel[];
const EACH = [1, 3, 10, MOST_EACH];

function Period({chosen: {since}, board, choose}: Props): ReactNode {
  const lastDigestAt = board?.lastDigestAt;
  const usual = lastDigestAt ? `Since the last digest, ${dayOrToday(lastDigestAt)}` : 'From the last check';
  const words = since === undefined ? usual : since === 0 ? 'Any time' : `Since ${dayOrToday(since)}`;
  return (
    <Popover trigger={<Button>{words} ▾</Button>} label="Period" width={280}>
      <Choice type="radio" name="period" checked={since === undefined} onChange={() => choose({since: undefined})}>
        {usual}
      </Choice>
      <Choice type="radio" name="period" checked={since === 0} onChange={() => choose({since: 0})}>
        Any time
      </Choice>
      <TextField
        label="Since a date"
        type="date"
        defaultValue={since ? new Date(since).toLocaleDateString('sv') : ''}
        onChange={({target}) => {
          const midnight = Date.parse(`${target.value}T00:00`);
          if (midnight > 0) choose({since: midnight});
        }}
      />
    </Popover>
  );
}

export function UpdateFilters(props: Props): ReactNode {
  const {chosen, board, choose} = props;
  const {show, search, labels, each} = chosen;
  const field = useRef<HTMLInputElement>(null);
  useCommands([{label: 'Search the updates', group: 'What’s new', keys: ['/'], run: () => field.current?.focus()}]);
  const segment = (value: Chosen['show'], label: string, count?: number): ReactNode => (
    <button type="button" aria-pressed={show === value} onClick={() => choose({show: value})}>
      {label} {count !== undefined && figure(count)}
    </button>
  );
  return (
    <>
      <Period {...props} />
      <fieldset className="segments" aria-label="Show">
        {segment('new', 'New', board?.counts.new)}
        {segment('kept', 'Kept', board?.counts.kept)}
        {segment('all', 'Everything', board?.counts.all)}
        {segment('closing', 'Closing soon')}
      </fieldset>
      <input
        ref={field}
        className="input update-search"
        type="search"
        aria-label="Search headlines and text"
        placeholder="Search"
        maxLength={200}
        disabled={show === 'closing'}
        value={search}
        onChange={({target}) => choose({search: target.value})}
        onKeyDown={event => event.key === 'Enter' && event.currentTarget.blur()}
      />
      <Popover
        label="Kinds and how many"
        width={240}
        trigger={
          <Button look={labels.length > 0 ? 'active' : undefined} disabled={show === 'closing'}>
            {labels.length > 0 ? `Kind (${labels.length})` : 'Kind'} · best {each} ▾
          </Button>
        }
      >
        <fieldset className="watched">
          <legend>Only these kinds</legend>
          {LABELS.map(label => (
            <Choice
              key={label}
              checked={labels.includes(label)}
              onChange={({target}) =>
                choose({labels: target.checked ? [...labels, label] : labels.filter(other => other !== label)})
              }
            >
              {UPDATE_LABELS[label]}
            </Choice>
          ))}
        </fieldset>
        <fieldset className="watched">
          <legend>For each organisation</legend>
          {EACH.map(count => (
            <Choice
              key={count}
              type="radio"
              name="each"
              checked={each === count}
              onChange={() => choose({each: count})}
            >
              The best {count}
            </Choice>
          ))}
        </fieldset>
      </Popover>
    </>
  );
}
