import {type ReactNode, useState} from 'react';
import {bucketOf, type Entry} from '../../../zero-schema/review/triage/items.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {SelectField, TextField} from '../../core/widgets/field.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {Confirm} from './confirm.tsx';
import type {Decisions} from './use-decisions.ts';

/** The list columns that an item can be accepted into, its own category's first. */
export function useDestinations(pack: Pack): {value: string; label: string}[] {
  const {sheet, columns, packs} = useSheet();
  const options = columns.flatMap(({id, name, type}) => {
    const filler = packs.find(each => each.shape === 'list' && sheet.targets[each.key] === id);
    return filler || type === 'links' ? {value: id, label: filler ? `${name} (${filler.name})` : name} : [];
  });
  return options.sort(
    (a, b) => Number(b.value === sheet.targets[pack.key]) - Number(a.value === sheet.targets[pack.key]),
  );
}

export type Detail = 'column' | 'bucket' | 'reason';

type Props = {detail: Detail; item: Entry; pack: Pack; decisions: Decisions; onClose(): void};

/** A decision with its optional detail. */
export function DecisionDialog({detail, item, pack, decisions, onClose}: Props): ReactNode {
  const destinations = useDestinations(pack);
  const [text, setText] = useState({column: destinations[0]?.value ?? '', bucket: bucketOf(item), reason: ''}[detail]);
  const given = text.trim() || undefined;
  const [title, action, confirm] = {
    column: ['Accept into another column', 'Accept', () => decisions.canonical({columnId: given})] as const,
    bucket: ['Keep as context', 'Keep', () => decisions.context(given)] as const,
    reason: ['Discard with a reason', 'Discard', () => decisions.discard(given)] as const,
  }[detail];
  return (
    <Confirm title={title} action={action} onConfirm={confirm} onClose={onClose}>
      <p className="muted">{item.title}</p>
      {detail === 'column' ? (
        <SelectField label="Column" value={text} options={destinations} onChange={setText} />
      ) : (
        <TextField
          label={detail === 'bucket' ? 'Bucket' : 'Reason'}
          value={text}
          maxLength={200}
          onChange={event => setText(event.target.value)}
        />
      )}
    </Confirm>
  );
}
