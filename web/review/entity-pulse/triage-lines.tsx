import {type ReactNode, useRef} from 'react';
import type {Entry} from '../../../zero-schema/review/triage/items.ts';
import {useSession} from '../../core/accounts/session.ts';
import type {PackRow} from '../../enrich/fires/pack-row.ts';
import {useOthersItems} from '../../sheets/team/presence.ts';
import {DecisionButtons, useDecisionKeys, useIsCursorOn} from '../triage/decision-keys.tsx';
import {DecisionChip, Scores, StoryWords} from '../triage/review-line.tsx';
import {ReviewList} from '../triage/review-list.tsx';
import {steer} from '../triage/steer.ts';
import {useDecisions} from '../triage/use-decisions.ts';
import {needsDecision} from '../triage/use-entries.ts';
import {typeWords} from './category.ts';
import {listMoves, type TriageList} from './use-triage-list.ts';
/** A category's findings, with the keys and buttons that decide the selected one. */
export function TriageLines({at, list}: {at: PackRow; list: TriageList}): ReactNode {
  const {shown, selected, select, view} = list;
  const {userId} = useSession().identity;
  const readers = useOthersItems();
  const underWay = useRef(new Set<string>()).current;

  const decisions = useDecisions(at, selected, ({id}, _, isSaved) => {
    underWay.add(id);
    void isSaved.then(() => underWay.delete(id));
    const place = shown.findIndex(item => item.id === id);
    const waitingIds = [...shown.slice(place + 1), ...shown.slice(0, place).reverse()]
      .filter(item => needsDecision(item, at) && !underWay.has(item.id))
      .map(item => item.id);
    select(steer(waitingIds, id, readers, userId) ?? (view === 'pending' ? undefined : id));
  });
  useDecisionKeys(selected, decisions, {
    disabled: !useIsCursorOn(at.row.id) || !selected,
    more: listMoves(shown, list),
  });

  const line = (item: Entry): ReactNode => (
    <>
      <Scores item={item} />
      <StoryWords
        item={item}
        copies={list.copiesOf(item.id)}
        about={view === 'context' ? typeWords(item.finding.bucket ?? '') : undefined}
        onSelect={() => select(item.id)}
      />
      <DecisionChip item={item} at={at} />
      {item === selected && <DecisionButtons decisions={decisions} isFull />}
    </>
  );
  return <ReviewList label="Items" items={shown} selectedId={selected?.id} line={line} />;
}
