import type {ReactNode} from 'react';
import {figure} from '../../../zero-schema/core/words.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {UpdateLine} from './update-line.tsx';
import type {Line, LiveBoard} from './use-board.ts';
import {useUpdateKeys} from './use-update-keys.ts';

type Props = {live: LiveBoard; since: number; current: Line | undefined; select(id: string): void};

export function UpdateList({live, since, current, select}: Props): ReactNode {
  const {readOnly} = useSheet();
  const decisions = useUpdateKeys(live, current, select);
  return live.groups.map(group => {
    const {recordId, name, updates, moreIds} = group;
    const undecided = updates.filter(({state}) => state === 'pending').length;
    const isInHand = recordId === current?.recordId;
    return (
      <section key={recordId} className="card update-group" aria-label={name}>
        <header className="row">
          <h3 className="grow clip">{name}</h3>
          {isInHand && undecided > 0 && readOnly === null && (
            <button type="button" className="link" onClick={() => decisions.dismissRest(group)}>
              Dismiss the rest
            </button>
          )}
          <span className="muted">{undecided > 0 ? `${undecided} to decide` : 'Decided'}</span>
          {moreIds.length > 0 && (
            <button type="button" className="link" onClick={() => live.showMore(group)}>
              {figure(moreIds.length)} more
            </button>
          )}
        </header>
        <ul>
          {updates.map(line => (
            <UpdateLine
              key={line.id}
              line={line}
              since={since}
              isCurrent={line.id === current?.id}
              decisions={decisions}
              onSelect={() => select(line.id)}
            />
          ))}
        </ul>
      </section>
    );
  });
}
