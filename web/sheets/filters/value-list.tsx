import {type ReactNode, useDeferredValue, useMemo, useState} from 'react';
import {fold} from '../../../zero-schema/core/fold.ts';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import type {Column} from '../../../zero-schema/schema.ts';
import {compileFilter} from '../../../zero-schema/sheets/filters/evaluate.ts';
import {MAX_VALUES} from '../../../zero-schema/sheets/filters/filter.ts';
import {valuesOf} from '../../../zero-schema/sheets/filters/typed-values.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {Choice} from '../../core/widgets/field.tsx';
import {useStore} from '../../core/widgets/store.ts';
import {complain} from '../../core/widgets/toasts.tsx';
import {useSheet} from '../records/sheet-context.ts';
import {useViewState} from '../records/view-state.ts';
import {columnOf, useCondition} from './use-condition.ts';

const MOST_LISTED = 100;

/** Counts among the rows that the other conditions let through, commonest first. */
function useValueCounts(column: Column): [value: string, count: number][] {
  const {sheet, columns, packs, store} = useSheet();
  const [{filter}] = useViewState();
  // Deferred, so that the filtered rows are drawn before they are counted.
  const others = useDeferredValue(
    JSON.stringify(filter.filter(each => each.kind !== 'values' || columnOf(each) !== column.id)),
  );
  const size = useStore(store.size);
  return useMemo(() => {
    if (size === 0) return [];
    const passes = compileFilter(JSON.parse(others), {sheet, columns, packs});
    const counts = new Map<string, number>();
    for (const {record} of store.all().filter(passes)) {
      for (const value of valuesOf(column.type, cellText(record, column.id))) {
        counts.set(value, (counts.get(value) ?? 0) + 1);
      }
    }
    return [...counts].sort((a, b) => b[1] - a[1]);
  }, [others, sheet, columns, packs, store, size, column]);
}

export function ValueList({column}: {column: Column}): ReactNode {
  const [condition, set] = useCondition(['values'], column.id);
  const [wanted, setWanted] = useState('');
  const [not, setNot] = useState(condition?.not === true);
  const counts = useValueCounts(column);
  const chosen = condition?.values ?? [];
  const matching = useMemo(() => {
    const part = fold(wanted).trim();
    return part ? counts.filter(([value]) => fold(value).includes(part)) : counts;
  }, [counts, wanted]);
  const listed = new Map(matching.slice(0, MOST_LISTED));
  // A chosen value stays in reach, so that it can be unticked.
  for (const value of chosen) if (!wanted) listed.set(value, counts.find(([each]) => each === value)?.[1] ?? 0);

  function choose(values: string[], hide = not): void {
    setNot(hide);
    if (values.length > MAX_VALUES) complain(`A filter can name at most ${MAX_VALUES} values.`);
    else set(values.length > 0 ? {kind: 'values', columnId: column.id, values, not: hide || undefined} : undefined);
  }
  return (
    <fieldset className="stack tight">
      <legend>{counted(counts.length, 'value')}</legend>
      {counts.length > 8 && (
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
        {matching.length > MOST_LISTED && <p className="muted">The {MOST_LISTED} commonest are listed.</p>}
      </div>
      <Choice checked={not} onChange={event => choose(chosen, event.target.checked)}>
        Hide the ticked values instead
      </Choice>
    </fieldset>
  );
}
