import {useQuery} from '@rocicorp/zero/react';
import {type ReactNode, useEffect, useEffectEvent} from 'react';
import {changedView, GRID_SHOW, type GridChange} from '../../../zero-schema/automation/chat/grid-change.ts';
import type {ChatLocation} from '../../../zero-schema/automation/chat/place.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {Chip} from '../../core/widgets/chip.tsx';
import {columnName, conditionWords} from '../../sheets/filters/condition-words.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useViewState} from '../../sheets/records/view-state.ts';

/** Applies the answer to a message that this tab sent. Old answers and other tabs' leave the grid alone. */
export function FollowAnswer({turnId, onEnd}: {turnId: string; onEnd(): void}): null {
  const [turns] = useQuery(queries.chat.turns({sheetId: useSheet().sheet.id}));
  const [{filter, sort}, update] = useViewState();
  const turn = turns.find(({id}) => id === turnId);
  const hasEnded = turn !== undefined && turn.status !== 'thinking';
  const follow = useEffectEvent(() => {
    const changes = turn?.cards.filter(({verb, state}) => verb === GRID_SHOW && state === 'done') ?? [];
    if (changes.length > 0) update(changes.reduce((view, {args}) => changedView(view, args), {filter, sort}));
    onEnd();
  });
  useEffect(() => {
    if (hasEnded) follow();
  }, [hasEnded]);
  return null;
}

export function GridCard({change, before}: {change: GridChange; before: ChatLocation}): ReactNode {
  const {columns} = useSheet();
  const [view, update] = useViewState();
  const nameOf = useNameOf();
  const {filter, sort, search} = change;
  const conditions = filter?.map(condition => conditionWords(condition, columns, nameOf)).join(' · ');
  const keys = sort?.map(key => `${columnName(columns, key.columnId)}${key.descending ? ', descending' : ''}`);
  const lines = [
    filter && (conditions ? `Filter: ${conditions}` : 'No filter'),
    keys && (keys.length > 0 ? `Sort by ${keys.join(', then ')}` : 'No sort'),
    search !== undefined && (search ? `Search for “${search}”` : 'No search'),
  ].filter(Boolean);
  return (
    <article className="card stack tight chat-card" aria-label="Your grid">
      <p className="row">
        <strong className="grow">Your grid</strong>
        <Chip tone="green">Done</Chip>
      </p>
      {lines.map(line => (
        <p key={String(line)}>{line}</p>
      ))}
      <p className="row">
        <button type="button" className="link" onClick={() => update({filter: before.filter, sort: before.sort ?? []})}>
          Put it back
        </button>
        <button type="button" className="link" onClick={() => update(changedView(view, change))}>
          Show this again
        </button>
      </p>
    </article>
  );
}
