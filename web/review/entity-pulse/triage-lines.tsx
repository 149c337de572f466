import {Ellipsis} from 'lucide-react';
import {type ReactNode, useState} from 'react';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Chip} from '../../core/widgets/chip.tsx';
import {Menu, MenuItem} from '../../core/widgets/menu.tsx';
import type {PackRow} from '../../enrich/fires/pack-row.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useOthersItems} from '../../sheets/team/presence.ts';
import {DecisionDialog, type Detail} from './decision-dialogs.tsx';
import {DecisionChip, ItemWords, Scores} from './item-line.tsx';
import {ItemList, useIsCursorOn, useListKeys} from './item-list.tsx';
import {useDecisions} from './use-decisions.ts';
import type {TriageList} from './use-triage-list.ts';

/** The items of an open run, with the keys and buttons that decide the selected one. */
export function TriageLines({at: {row, pack}, list}: {at: PackRow; list: TriageList}): ReactNode {
  const {shown, selected} = list;
  const off = useSheet().readOnly !== null;
  const decisions = useDecisions(list);
  const readers = useOthersItems();
  const nameOf = useNameOf();
  const [detail, setDetail] = useState<Detail>();
  const disabled = !useIsCursorOn(row.id) || !selected;

  const more = [
    {label: 'Accept into another column…', key: 'shift+a', hint: '⇧A', run: () => setDetail('column')},
    {label: 'Keep as context in a bucket…', key: 'shift+c', hint: '⇧C', run: () => setDetail('bucket')},
    {label: 'Discard with a reason…', key: 'shift+x', hint: '⇧X', run: () => setDetail('reason')},
    {label: 'Later', key: 'l', hint: 'L', run: decisions.later},
  ];
  const commands = [
    {label: 'Accept as canonical', key: 'a', run: () => decisions.canonical()},
    {label: 'Keep as context', key: 'c', run: () => decisions.context()},
    {label: 'Discard', key: 'x', run: () => decisions.discard()},
    {label: 'Back to pending', key: 'u', run: decisions.reopen},
    ...more,
  ];
  useListKeys(row.id, list);
  useCommands(
    commands.map(({label, key, run}) => ({label, group: 'In an open row', keys: [key], disabled, run})),
    {priority: 1},
  );

  const buttons =
    selected?.finding?.state === 'pending' ? (
      <>
        <Button look="primary" hint="A" disabled={off} onClick={() => decisions.canonical()}>
          Canonical
        </Button>
        <Button hint="C" disabled={off} onClick={() => decisions.context()}>
          Context
        </Button>
        <Button hint="X" disabled={off} onClick={() => decisions.discard()}>
          Discard
        </Button>
        <Menu
          trigger={
            <Button look="quiet" className="pulse-more" aria-label="More decisions" disabled={off}>
              <Ellipsis size={14} />
            </Button>
          }
        >
          {more.map(({label, hint, run}) => (
            <MenuItem key={label} onSelect={run}>
              <span className="grow">{label}</span>
              <kbd aria-hidden>{hint}</kbd>
            </MenuItem>
          ))}
        </Menu>
      </>
    ) : (
      <Button hint="U" disabled={off} onClick={decisions.reopen}>
        Back to pending
      </Button>
    );

  return (
    <>
      <ItemList
        label="Items"
        items={shown}
        selected={selected}
        line={item => (
          <>
            <Scores item={item} />
            <ItemWords item={item} list={list} />
            {readers.has(item.id) && item !== selected && (
              <Chip tone="amber">{nameOf(readers.get(item.id))} is here</Chip>
            )}
            <DecisionChip item={item} />
            {item === selected && buttons}
          </>
        )}
      />
      {detail && selected && (
        <DecisionDialog
          detail={detail}
          item={selected}
          pack={pack}
          decisions={decisions}
          onClose={() => setDetail(undefined)}
        />
      )}
    </>
  );
}
