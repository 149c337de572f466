import type {ReactNode} from 'react';
import {isOnlyWords} from '../../../zero-schema/automation/workflow/constraints.ts';
import type {Constraint} from '../../../zero-schema/automation/workflow/workflow.ts';
import {CATALOGUE, CONNECTOR_IDS} from '../../../zero-schema/catalogue.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {SelectField, TextField} from '../../core/widgets/field.tsx';
import {conditionWords} from '../../sheets/filters/condition-words.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useViewState} from '../../sheets/records/view-state.ts';

const KINDS = [
  {value: 'boundary', label: 'Boundary, never loosened'},
  {value: 'choice', label: 'Choice, may be challenged'},
] as const;

const NO_RULE = {avoid: undefined, freeOnly: undefined, columnId: undefined, rows: undefined};

export function useFilterWords(): (filter: Filter) => string {
  const {columns} = useSheet();
  const nameOf = useNameOf();
  return filter => filter.map(condition => conditionWords(condition, columns, nameOf)).join(', ');
}

type Props = {constraint: Constraint; change(fields: Partial<Constraint>): void};

export function ConstraintFields({constraint, change}: Props): ReactNode {
  const {columns} = useSheet();
  const [{filter}] = useViewState();
  const filterWords = useFilterWords();
  const {avoid, freeOnly, columnId, rows} = constraint;
  const spared = rows?.length ? rows : filter;
  const rules = [
    {value: '', label: 'Nothing that can be checked', rule: {}},
    {value: 'paid', label: 'Paid connectors', rule: {freeOnly: true}},
    ...(spared.length > 0
      ? [{value: 'rows', label: `Touching rows: ${filterWords(spared)}`, rule: {rows: spared}}]
      : []),
    ...columns.map(({id, name}) => ({value: id, label: `Changing ${name}`, rule: {columnId: id}})),
    ...CONNECTOR_IDS.map(id => ({value: id, label: `Firing ${CATALOGUE[id].label}`, rule: {avoid: id}})),
  ];
  return (
    <>
      <TextField
        label="Constraint"
        placeholder="In your words"
        value={constraint.text}
        onChange={event => change({text: event.target.value})}
      />
      <SelectField label="Kind" value={constraint.kind} options={KINDS} onChange={kind => change({kind})} />
      <SelectField
        label="Rules out"
        value={avoid ?? columnId ?? (freeOnly ? 'paid' : rows?.length ? 'rows' : '')}
        options={rules}
        onChange={chosen => change({...NO_RULE, ...rules.find(({value}) => value === chosen)?.rule})}
      />
      {isOnlyWords(constraint) && (
        <p className="muted hint">
          In words alone, it only makes a model ask before it acts. To rule out some rows, filter the records first.
        </p>
      )}
    </>
  );
}
