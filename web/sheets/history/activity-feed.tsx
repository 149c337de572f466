import {useQuery} from '@rocicorp/zero/react';
import type {ReactNode} from 'react';
import {queries} from '../../../zero-schema/queries.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {Ago} from '../../core/widgets/time.tsx';
import {useSheet} from '../records/sheet-context.ts';
import {wayWords} from './source-words.ts';
import {usePaging} from './use-paging.tsx';

export function ActivityFeed(): ReactNode {
  const {limit, more} = usePaging();
  const [events, result] = useQuery(queries.editing.activity({sheetId: useSheet().sheet.id, limit}));
  const nameOf = useNameOf();
  if (events.length === 0)
    return <p className="muted">{result.type === 'complete' ? 'Nothing has happened here yet.' : 'Loading…'}</p>;
  return (
    <>
      <ol className="history-list">
        {events.map(event => (
          <li key={event.id}>
            <p>
              <strong>{nameOf(event.actorId)}</strong> {event.summary}
            </p>
            <p className="muted">
              <Ago time={event.createdAt} />
              {wayWords(event)}
            </p>
          </li>
        ))}
      </ol>
      {more(events.length)}
    </>
  );
}
