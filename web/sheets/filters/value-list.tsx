import {type ReactNode, useState} from 'react';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import type {Column} from '../../../zero-schema/schema.ts';
import {MAX_VALUES} from '../../../zero-schema/sheets/filters/filter.ts';
import {Choice} from '../../core/widgets/field.tsx';
import {useStore} from '../../core/widgets/store.ts';
import {complain} from '../../core/widgets/toasts.tsx';
import {useSheet} from '../records/sheet-context.ts';
import {useAnswer} from '../records/use-answer.ts';
import {useViewState} from '../records/view-state.ts';
import {columnOf, useCondition} from './use-condition.ts';

const MOST_LISTED = 100;

export function ValueList({column}: {column: Column}): ReactNode {
  const [condition, set] = useCondition(['values'], column.id);
  const [wanted, setWanted] = useState('');
  const [not, setNot] = useState(condition?.not === true);
  const {store, view} = useSheet();
  const [{filter}] = useViewState();
  const chosen = condition?.values ?? [];
  // Counted among the rows that the other conditions let through.
  const others = filter.filter(each => each.kind !== 'values' || columnOf(each) !== column.id);
  const question = {what: 'values', columnId: column.id, filter: others, part: wanted, chosen} as const;
  const {answer: counts} = useAnswer(view.link, question, [useStore(store.size), column.type]);
  const listed = new Map(counts?.commonest.slice(0, MOST_LISTED));
  // A chosen value stays in reach, so that it can be unticked.
  for (const [value, count] of counts?.chosen ?? []) if (!wanted) listed.set(value, count);

  function choose(values: string[], hide = not): void {
    setNot(hide);
    if (values.length > MAX_VALUES) complain(`A filter can name at most ${MAX_VALUES} values.`);
    else set(values.length > 0 ? {kind: 'values', columnId: column.id, values, not: hide || undefined} : undefined);
  }
  return (
    <fieldset className="stack tight">
      <legend>{counts ? counted(counts.distinct, 'value') : 'Counting the values…'}</legend>
      {counts && counts.distinct > 8 && (
        <input
          className="input"
          aria-label="Find a value"
          placeholder="Find a value"
          value={wanted}
          onChange={event => setWanted(event.target.value)}
        />
      )}
      <div className="value-list">
        {[...listed].map(([value, count]) => (
          <label key={value} className="row" title={value}>
            <input
              type="checkbox"
              checked={chosen.includes(value)}
              onChange={event => choose(event.target.checked ? [...chosen, value] : chosen.filter(v => v !== value))}
            />
            <span className={`grow clip ${value ? '' : 'muted'}`}>{value || 'Empty'}</span>
            <span className="muted">{figure(count)}</span>
          </label>
        ))}
        {counts && counts.matching > MOST_LISTED && <p className="muted">The {MOST_LISTED} commonest are listed.</p>}
      </div>
      <Choice checked={not} onChange={event => choose(chosen, event.target.checked)}>
        Hide the ticked values instead
      </Choice>
    </fieldset>
  );
}
