import {type ReactNode, useState} from 'react';
import {CLOSING_DAYS} from '../../../zero-schema/review/updates/board.ts';
import {listClosing} from '../../../zero-schema/review/updates/verbs.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {Chip} from '../../core/widgets/chip.tsx';
import {Problem, SelectField} from '../../core/widgets/field.tsx';
import {OutsideLink} from '../../core/widgets/outside-link.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useViewState} from '../../sheets/records/view-state.ts';
import {checkStamp, useLatestCheck} from './use-check.ts';
import {dayWords} from './words.ts';

const DAY_MS = 86_400_000;
const DEADLINE = /deadline|clos|due|frist|limite|plazo/i;
const RELATIVE = new Intl.RelativeTimeFormat('en', {numeric: 'auto'});

function daysUntil(date: number): number {
  const now = new Date();
  return Math.floor((date - Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())) / DAY_MS);
}

export function ClosingList({onChoose}: {onChoose(recordId: string): void}): ReactNode {
  const {sheet, columns} = useSheet();
  const [{filter}] = useViewState();
  const dates = columns.filter(({type, name}) => type === 'date' || DEADLINE.test(name));
  const [chosen, choose] = useState<string>();
  const columnId = chosen ?? dates.find(({name}) => DEADLINE.test(name))?.id ?? '';
  const aim = {sheetId: sheet.id, filter, columnId: columnId || undefined};
  const {result, problem} = useRead(listClosing, aim, checkStamp(useLatestCheck()));
  const soon = result?.filter(({closesAt}) => daysUntil(closesAt) >= 0);
  return (
    <>
      <div className="row update-totals">
        <h2 className="grow">{soon && `${soon.length || 'Nothing'} closing in the next ${CLOSING_DAYS} days.`}</h2>
        <SelectField
          label="Dates from"
          value={columnId}
          options={[
            {value: '', label: 'Open calls only'},
            ...dates.map(({id, name}) => ({value: id, label: `Open calls and ${name}`})),
          ]}
          onChange={choose}
        />
      </div>
      <Problem>{problem}</Problem>
      <ul className="card update-group" aria-label="Closing soon" hidden={!soon?.length}>
        {soon?.map(({recordId, name, closesAt, what, url}) => (
          <li key={`${recordId} ${what} ${url}`} className="update">
            <strong>{dayWords(closesAt, 'UTC')}</strong>
            <div className="update-text">
              <button type="button" className="link update-title strong" onClick={() => onChoose(recordId)}>
                {name}
              </button>
              <p className="muted update-about">{url ? <OutsideLink url={url}>{what}</OutsideLink> : what}</p>
            </div>
            <Chip tone={daysUntil(closesAt) <= 14 ? 'amber' : 'grey'}>
              {RELATIVE.format(daysUntil(closesAt), 'day')}
            </Chip>
          </li>
        ))}
      </ul>
    </>
  );
}
