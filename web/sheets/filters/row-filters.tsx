import type {ReactNode} from 'react';
import {OUTCOMES} from '../../../zero-schema/sheets/filters/filter.ts';
import {bundleKeyOf} from '../../../zero-schema/sheets/targets/pack.ts';
import {useMembers} from '../../core/accounts/use-members.ts';
import {SelectField} from '../../core/widgets/field.tsx';
import {usePackInHand} from '../records/in-hand.tsx';
import {useSheet} from '../records/sheet-context.ts';
import {OUTCOME_LABELS} from './condition-words.ts';
import {RangeFields} from './range-fields.tsx';
import {useCondition} from './use-condition.ts';

const ANY = {value: '', label: 'Any'} as const;
/** No id has a space. */
const NOBODY = 'no one';

const countOf = (text: string): number | undefined =>
  text === '' ? undefined : Math.min(Number.MAX_SAFE_INTEGER, Math.max(0, Math.round(Number(text))));

/** The conditions that are about a whole record. */
export function RowFilters(): ReactNode {
  const {bundle, isFocused} = useSheet();
  const pack = usePackInHand();
  const bundleKey = pack && !isFocused ? bundleKeyOf(pack) : bundle.key;
  const [outcome, setOutcome] = useCondition(['outcome']);
  const [pending, setPending] = useCondition(['pending']);
  const [assignee, setAssignee] = useCondition(['assignee']);
  const people = useMembers().map(({id, name, removedAt}) => ({
    value: id,
    label: removedAt ? `${name} (removed)` : name,
  }));
  return (
    <>
      <div className="halves">
        <SelectField
          label="Outcome"
          value={outcome?.is ?? ''}
          options={[ANY, ...OUTCOMES.map(value => ({value, label: OUTCOME_LABELS[value]}))]}
          onChange={is => setOutcome(is ? {kind: 'outcome', bundleKey, is} : undefined)}
        />
        <SelectField<string>
          label="Assignee"
          value={assignee ? (assignee.userId ?? NOBODY) : ''}
          options={[ANY, {value: NOBODY, label: 'Nobody'}, ...people]}
          onChange={id => setAssignee(id ? {kind: 'assignee', userId: id === NOBODY ? null : id} : undefined)}
        />
      </div>
      <RangeFields
        labels={['Pending items, at least', 'Pending items, at most']}
        type="number"
        min={String(pending?.min ?? '')}
        max={String(pending?.max ?? '')}
        onChange={({min, max}) =>
          setPending(min || max ? {kind: 'pending', bundleKey, min: countOf(min), max: countOf(max)} : undefined)
        }
      />
    </>
  );
}
