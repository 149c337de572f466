import {Ellipsis} from 'lucide-react';
import {type ReactNode, useEffect} from 'react';
import type {Item} from '../../../zero-schema/schema.ts';
import {type Command, useCommands} from '../../core/commands/commands.ts';
import {Button, once} from '../../core/widgets/button.tsx';
import {Menu, MenuItem} from '../../core/widgets/menu.tsx';
import {openOutside} from '../../core/widgets/outside-link.tsx';
import {useSelected} from '../../core/widgets/store.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import type {Decisions} from './use-decisions.ts';

type Key = Omit<Command, 'group'>;
type Choice = Key & {keys: [string]};

/** The decisions that have no button of their own. */
function furtherChoices({ask, later}: Decisions): Choice[] {
  const choices: (Choice | undefined)[] = [
    ask && {label: 'Keep as context in a bucket…', keys: ['shift+c'], run: () => ask('bucket')},
    ask && {label: 'Discard with a reason…', keys: ['shift+x'], run: () => ask('reason')},
    later && {label: 'Later', keys: ['l'], run: later},
  ];
  return choices.filter(choice => choice !== undefined);
}

type KeyOptions = {group?: string; disabled?: boolean; priority?: number; more?: Key[]};

/** The same letter decides the same way in an open row, in the queue and on a response. */
export function useDecisionKeys(
  item: Pick<Item, 'id' | 'url'> | undefined,
  decisions: Decisions,
  {group = 'In an open row', disabled = false, priority = 1, more = []}: KeyOptions = {},
): void {
  const {view} = useSheet();
  const itemId = item?.id ?? null;
  // Colleagues are told what is being read, and are steered past it.
  useEffect(() => {
    view.item.set(itemId);
    return () => view.item.set(null);
  }, [view, itemId]);

  const {accept, keep, discard, reopen} = decisions;
  const keys: Key[] = [
    {label: 'Accept', keys: ['a'], run: () => accept(false)},
    {label: 'Accept anyway, or into another column', keys: ['shift+a'], run: () => accept(true)},
    ...(keep ? [{label: 'Keep as context', keys: ['c'], run: keep}] : []),
    {label: 'Discard', keys: ['x'], run: () => discard()},
    {label: 'Back to pending', keys: ['u'], run: reopen},
    ...furtherChoices(decisions),
    {label: 'Open the page', keys: ['o'], disabled: !item?.url, run: () => item && openOutside(item.url)},
    ...more,
  ];
  useCommands(
    keys.map(key => ({...key, group, disabled: disabled || key.disabled})),
    {priority},
  );
}

export const useIsCursorOn = (recordId: string): boolean =>
  useSelected(useSheet().view.cursor, cursor => cursor?.recordId === recordId);

/** `isFull` adds what a list of stories needs: Context, and the menu of further decisions. */
export function DecisionButtons({decisions, isFull}: {decisions: Decisions; isFull?: boolean}): ReactNode {
  const off = useSheet().readOnly !== null;
  const {isWaiting, acceptWords, caution, accept, keep, discard, reopen, ask} = decisions;
  if (!isWaiting) {
    return (
      <Button hint="U" disabled={off} onClick={once(reopen)}>
        Back to pending
      </Button>
    );
  }
  const elsewhere: Choice = {label: 'Accept into another column…', keys: ['shift+a'], run: () => ask?.('column')};
  return (
    <span className="row decision-buttons">
      <Button
        look={caution ? undefined : 'primary'}
        hint={caution ? '⇧A' : 'A'}
        disabled={off}
        onClick={once(() => accept(caution !== undefined))}
      >
        {caution ?? acceptWords}
      </Button>
      {isFull && (
        <Button hint="C" disabled={off} onClick={keep && once(keep)}>
          Context
        </Button>
      )}
      <Button hint="X" disabled={off} onClick={once(discard)}>
        Discard
      </Button>
      {isFull && (
        <Menu
          trigger={
            <Button look="quiet" className="review-more" aria-label="More decisions" disabled={off}>
              <Ellipsis size={14} />
            </Button>
          }
        >
          {[elsewhere, ...furtherChoices(decisions)].map(({label, keys: [key], run}) => (
            <MenuItem key={label} onSelect={run}>
              <span className="grow">{label}</span>
              <kbd aria-hidden>{key.replace('shift+', '⇧').toUpperCase()}</kbd>
            </MenuItem>
          ))}
        </Menu>
      )}
    </span>
  );
}
