import {useQuery} from '@rocicorp/zero/react';
import {type ReactNode, useEffect, useState} from 'react';
import {queries} from '../../../zero-schema/queries.ts';
import {bucketOf, type Entry} from '../../../zero-schema/review/triage/items.ts';
import {DID, isColleagues} from '../../../zero-schema/review/triage/open.ts';
import type {TriageState} from '../../../zero-schema/sheets/targets/cell-status.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {useSession} from '../../core/accounts/session.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {Confirm} from '../../core/widgets/confirm.tsx';
import {Problem, SelectField, TextField} from '../../core/widgets/field.tsx';
import {Store, useStore} from '../../core/widgets/store.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';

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

type Asked = {
  detail: Detail;
  entry: Entry;
  pack: Pack;
  saw: TriageState;
  decide(detail: Detail, text: string | undefined, saw: TriageState): void;
};

/** It is held outside any list, so it stays on its item, with its text, whatever happens to the list. */
export const askedDetail = new Store<Asked | null>(null);

const WORDS: Record<Detail, [title: string, action: string]> = {
  column: ['Accept into another column', 'Accept'],
  bucket: ['Keep as context', 'Keep'],
  reason: ['Discard with a reason', 'Discard'],
};

function DetailForm({detail, entry, pack, saw, decide}: Asked): ReactNode {
  const destinations = useDestinations(pack);
  const {userId} = useSession().identity;
  const nameOf = useNameOf();
  const [text, setText] = useState({column: destinations[0]?.value ?? '', bucket: bucketOf(entry), reason: ''}[detail]);
  const [[now = entry.finding]] = useQuery(queries.queue.items({itemIds: [entry.id]}));
  const overrides = now.state !== saw && isColleagues(now, userId);
  const [title, action] = WORDS[detail];
  return (
    <Confirm
      title={title}
      action={overrides ? `${action} anyway` : action}
      deliberate={overrides}
      onConfirm={() => decide(detail, text.trim() || undefined, overrides ? now.state : saw)}
      onClose={() => askedDetail.set(null)}
    >
      <p className="muted">{entry.title}</p>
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
      <Problem>{overrides && `${nameOf(now.decidedBy)} ${DID[now.state]}.`}</Problem>
    </Confirm>
  );
}

/** A decision with its optional detail. */
export function DecisionDialog(): ReactNode {
  const asked = useStore(askedDetail);
  useEffect(() => () => askedDetail.set(null), []);
  return asked && <DetailForm key={asked.entry.id} {...asked} />;
}
