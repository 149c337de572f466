import {type ReactNode, useEffect, useRef} from 'react';
import {STOCK_REASONS} from '../../../zero-schema/review/queue/brief-edits.ts';
import {useSession} from '../../core/accounts/session.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Menu, MenuItem} from '../../core/widgets/menu.tsx';
import {openOutside} from '../../core/widgets/outside-link.tsx';
import {SearchByHand} from '../../enrich/registers/search-by-hand.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {DecisionButtons, useDecisionKeys} from '../triage/decision-keys.tsx';
import {useDecisions} from '../triage/use-decisions.ts';
import {useGoTo} from './queue-button.tsx';
import {isStoryPack, usePackRow} from './queue-line.tsx';
import type {Stream} from './use-stream.ts';

/** Goes back to an item that the person dealt with when it is waiting again, because they undid that. */
function useReturnOnUndo({entries, select}: Stream): (id: string) => void {
  const {userId} = useSession().identity;
  const dealtWith = useRef(new Map<string, 'sent' | 'shown'>()).current;
  useEffect(() => {
    for (const {id, standing, item} of entries) {
      if (dealtWith.has(id) && standing !== 'waiting' && standing !== 'settled') dealtWith.set(id, 'shown');
      if (dealtWith.get(id) !== 'shown' || standing !== 'waiting' || !item) continue;
      dealtWith.delete(id);
      const isLinedUpAgain = item.finding.deferredAt !== null;
      if (!isLinedUpAgain && (item.finding.decidedBy ?? userId) === userId) select(id);
    }
  });
  return id => void dealtWith.set(id, 'sent');
}

function turnPage(by: 1 | -1): void {
  const text = document.querySelector('.reader-text');
  text?.scrollBy({top: by * text.clientHeight * 0.85});
}

/** The queue's keys, and a button for each. */
export function QueueKeys({stream}: {stream: Stream}): ReactNode {
  const goTo = useGoTo();
  const item = stream.current?.item;
  const off = useSheet().readOnly !== null || !item;
  const watch = useReturnOnUndo(stream);
  const latest = useRef(stream);
  latest.current = stream;
  const at = usePackRow(item);
  const isStory = !at || isStoryPack(at.pack);
  const decisions = useDecisions(at, item, async (entry, how, isSaved) => {
    const {id} = entry;
    watch(id);
    stream.advance(how === 'accepted' && at?.pack.shape === 'single' ? entry : undefined);
    // A refusal's message is about this item, so it comes back, unless a colleague has settled it.
    if (!(await isSaved) && latest.current.entries.find(each => each.id === id)?.standing !== 'decided')
      stream.select(id);
  });
  useDecisionKeys(item, decisions, {
    group: 'Review queue',
    more: [
      ...STOCK_REASONS.map((reason, index) => ({
        label: `Discard: ${reason.toLowerCase()}`,
        keys: [`${index + 1}`],
        run: () => decisions.discard(reason),
      })),
      {label: 'Read on', keys: [' '], repeats: true, run: () => turnPage(1)},
      {label: 'Read back', keys: ['b'], repeats: true, run: () => turnPage(-1)},
      {label: 'Next item', keys: ['j'], repeats: true, run: () => stream.step(1)},
      {label: 'Previous item', keys: ['k'], repeats: true, run: () => stream.step(-1)},
      {label: 'Back to the grid', keys: ['q', 'escape'], run: () => goTo('grid')},
    ],
  });
  return (
    <fieldset className="row wrap" disabled={!item} aria-label="Decide">
      <DecisionButtons decisions={decisions} isFull={isStory} />
      {isStory && (
        <Menu trigger={<Button disabled={off}>Because ▾</Button>}>
          {STOCK_REASONS.map((reason, index) => (
            <MenuItem key={reason} onSelect={() => decisions.discard(reason)}>
              <span className="grow">{reason}</span> <kbd>{index + 1}</kbd>
            </MenuItem>
          ))}
        </Menu>
      )}
      {decisions.isWaiting && (
        <Button hint="L" disabled={off} onClick={decisions.later}>
          Later
        </Button>
      )}
      <SearchByHand at={at} />
      <Button hint="O" onClick={() => item && openOutside(item.url)}>
        Open
      </Button>
    </fieldset>
  );
}
