import {type ReactNode, useState} from 'react';
import {STOCK_REASONS} from '../../../zero-schema/review/queue/brief-edits.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {TextField} from '../../core/widgets/field.tsx';
import {Menu, MenuItem, MenuLine} from '../../core/widgets/menu.tsx';
import {openOutside} from '../../core/widgets/outside-link.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useGoTo} from './queue-button.tsx';
import {useDecisions} from './use-decisions.ts';
import type {Stream} from './use-stream.ts';

function ReasonDialog({onClose, onDiscard}: {onClose(): void; onDiscard(reason: string): void}): ReactNode {
  const [reason, setReason] = useState('');
  return (
    <Dialog title="Discard with a reason" width={420} onClose={onClose}>
      <form
        className="stack"
        onSubmit={event => {
          event.preventDefault();
          onDiscard(reason);
          onClose();
        }}
      >
        <TextField
          label="What is it that you do not want?"
          placeholder="match reports"
          maxLength={200}
          value={reason}
          onChange={event => setReason(event.target.value)}
        />
        <Button type="submit" look="primary" hint="Enter">
          Discard
        </Button>
      </form>
    </Dialog>
  );
}

function turnPage(by: 1 | -1): void {
  const text = document.querySelector('.reader-text');
  text?.scrollBy({top: by * text.clientHeight * 0.85});
}

/** The queue's keys, and a button for each. */
export function QueueKeys({stream}: {stream: Stream}): ReactNode {
  const {readOnly, bundle} = useSheet();
  const decide = useDecisions(stream);
  const goTo = useGoTo();
  const [isAsking, setAsking] = useState(false);
  const {current} = stream;
  const off = readOnly !== null || !current?.item;
  const ask = (): void => setAsking(!off);
  const open = (): void => current?.item && openOutside(current.item.url);
  const write = (): void => document.querySelector<HTMLElement>('.reader-note')?.focus();
  useCommands(
    [
      {label: 'Accept as canonical', keys: ['a'], run: () => decide.accept()},
      {label: 'Accept anyway, replacing what is there', keys: ['shift+a'], run: () => decide.accept(true)},
      {label: 'Keep as context', keys: ['c'], run: decide.keep},
      {label: 'Discard', keys: ['x'], run: () => decide.discard()},
      {label: 'Discard with a reason of your own', keys: ['shift+x'], run: ask},
      ...STOCK_REASONS.map((reason, index) => ({
        label: `Discard: ${reason.toLowerCase()}`,
        keys: [`${index + 1}`],
        run: () => decide.discard(reason),
      })),
      {label: 'Leave for later', keys: ['l'], run: decide.later},
      {label: 'Back to pending', keys: ['u'], run: decide.reopen},
      {label: 'Open the page', keys: ['o'], run: open},
      {label: 'Write a note', keys: ['w'], run: write},
      {label: 'Read on', keys: [' '], repeats: true, run: () => turnPage(1)},
      {label: 'Read back', keys: ['b'], repeats: true, run: () => turnPage(-1)},
      {label: 'Next item', keys: ['j'], repeats: true, run: () => stream.step(1)},
      {label: 'Previous item', keys: ['k'], repeats: true, run: () => stream.step(-1)},
      {label: 'Back to the grid', keys: ['q', 'escape'], run: () => goTo('grid')},
    ].map(command => ({...command, group: 'Review queue'})),
    {priority: 1},
  );

  return (
    <div className="row wrap">
      <Button look="primary" hint="A" disabled={off} onClick={() => decide.accept()}>
        {bundle.packs.some(({shape}) => shape === 'list') ? 'Canonical' : 'Accept'}
      </Button>
      <Button hint="C" disabled={off} onClick={decide.keep}>
        Context
      </Button>
      <Button hint="X" disabled={off} onClick={() => decide.discard()}>
        Discard
      </Button>
      <Menu trigger={<Button disabled={off}>Because ▾</Button>}>
        {STOCK_REASONS.map((reason, index) => (
          <MenuItem key={reason} onSelect={() => decide.discard(reason)}>
            <span className="grow">{reason}</span> <kbd>{index + 1}</kbd>
          </MenuItem>
        ))}
        <MenuLine />
        <MenuItem onSelect={ask}>
          <span className="grow">Another reason…</span> <kbd>⇧X</kbd>
        </MenuItem>
      </Menu>
      {current?.standing === 'decided' ? (
        <Button hint="U" disabled={off} onClick={decide.reopen}>
          Back to pending
        </Button>
      ) : (
        <Button hint="L" disabled={off} onClick={decide.later}>
          Later
        </Button>
      )}
      <Button hint="O" disabled={!current?.item} onClick={open}>
        Open
      </Button>
      {isAsking && <ReasonDialog onClose={() => setAsking(false)} onDiscard={decide.discard} />}
    </div>
  );
}
