import {type ReactNode, useState} from 'react';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import type {Likeness, NearGroup} from '../../../zero-schema/sheets/cleaning/cleaning.ts';
import {findNearValues} from '../../../zero-schema/sheets/cleaning/verbs.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Choice, Problem, SelectField} from '../../core/widgets/field.tsx';
import {useSheet} from '../records/sheet-context.ts';
import {useViewState} from '../records/view-state.ts';
import type {ToolProps} from './tools.ts';

const LIKENESSES = [
  {value: 'words', label: 'Case, punctuation or word order'},
  {value: 'spelling', label: 'Also one letter, or a legal form'},
] as const;

const leadOf = (group: NearGroup): string => group[0]?.text ?? '';

export function NearValues({column, finish}: ToolProps): ReactNode {
  const {sheet} = useSheet();
  const [{filter}] = useViewState();
  const [likeness, setLikeness] = useState<Likeness>('words');
  const {result, problem, loading} = useRead(findNearValues, {
    sheetId: sheet.id,
    filter,
    columnId: column.id,
    likeness,
  });
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const [renamed, setRenamed] = useState<ReadonlyMap<string, string>>(new Map());
  const groups = loading || problem ? [] : (result?.groups ?? []);
  const targetOf = (group: NearGroup): string => renamed.get(leadOf(group)) ?? leadOf(group).trim();
  const chosen = groups
    .map(group => ({values: group.flatMap(({text}) => (ticked.has(text) ? text : [])), to: targetOf(group)}))
    .filter(({values}) => values.length > 0);
  const textsOf = (some: NearGroup[]): Set<string> => new Set(some.flat().map(({text}) => text));

  function lacking(): string | false {
    if (groups.length === 0)
      return loading ? 'Looking…' : problem ? 'Nothing was compared.' : 'No values are nearly equal.';
    if (chosen.length === 0) return 'Tick the values that mean the same.';
    return chosen.some(({to}) => !to.trim()) && 'Say what the ticked values become.';
  }
  return (
    <>
      <SelectField label="Values that differ in" value={likeness} options={LIKENESSES} onChange={setLikeness} />
      <div className="row">
        <Button disabled={groups.length === 0} onClick={() => setTicked(textsOf(groups))}>
          Tick all
        </Button>
        <Button disabled={chosen.length === 0} onClick={() => setTicked(new Set())}>
          Tick none
        </Button>
        {groups.length > 0 && result && (
          <span className="muted">
            {result.total > groups.length && `${figure(groups.length)} of `}
            {counted(result.total, 'group')}
          </span>
        )}
      </div>
      <Problem>{problem}</Problem>
      {groups.length > 0 && (
        <ul className="clean-wide card near-groups" aria-label="Groups">
          {groups.map(group => (
            <li key={leadOf(group)}>
              <div>
                {group.map(({text, rows}) => (
                  <Choice
                    key={text}
                    checked={ticked.has(text)}
                    onChange={() => setTicked(ticked.symmetricDifference(new Set([text])))}
                  >
                    <span className="near-value">{text.slice(0, 200)}</span>{' '}
                    <span className="muted">{counted(rows, 'row')}</span>
                  </Choice>
                ))}
              </div>
              <span className="muted">become</span>
              <input
                className="input"
                aria-label={`What values like ${leadOf(group).slice(0, 80)} become`}
                value={targetOf(group)}
                onChange={event => setRenamed(new Map(renamed).set(leadOf(group), event.target.value))}
              />
            </li>
          ))}
        </ul>
      )}
      {finish(lacking() || {kind: 'unify', columnId: column.id, groups: chosen})}
    </>
  );
}
