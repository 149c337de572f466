import type {ReactNode} from 'react';
import type {RowOf} from '../../../zero-schema/schema.ts';
import {ITEM_STATES} from '../../../zero-schema/sheets/export/request.ts';
import type {Sort} from '../../../zero-schema/sheets/filters/filter.ts';
import {Choice, SelectField} from '../../core/widgets/field.tsx';
import {Ago} from '../../core/widgets/time.tsx';
import {useSheet} from '../records/sheet-context.ts';
import {useViewState} from '../records/view-state.ts';
import type {ChoicesProps} from './column-choices.tsx';

const STATE_WORDS = {
  canonical: 'Accepted',
  context: 'Context',
  pending: 'Pending',
  deferred: 'Later',
  discarded: 'Discarded',
};

const EXTENTS = [
  {value: 'all', label: 'Everything'},
  {value: 'rows', label: 'Only the rows that changed'},
  {value: 'cells', label: 'Only the cells that changed'},
] as const;

/** Which records go into the file, in what order, and how much of each. */
export function RowChoices({definition, onChange, saved}: ChoicesProps & {saved?: RowOf<'exportProfiles'>}): ReactNode {
  const {sheet, columns, bundle} = useSheet();
  const [onScreen] = useViewState();
  const {changedOnly, changedCells, itemsOf, states = [...ITEM_STATES]} = definition;
  const filter = saved?.definition.filter.length ? saved.definition.filter : onScreen.filter;
  const isLive = ({columnId}: Sort[number]): boolean => columns.some(({id}) => id === columnId);
  const sort = (saved?.definition.sort?.length ? saved.definition.sort : onScreen.sort).filter(isLive);
  const sortWords = sort.map(
    key => `${columns.find(({id}) => id === key.columnId)?.name}${key.descending ? ' (descending)' : ''}`,
  );
  return (
    <fieldset className="stack tight">
      <legend>Rows</legend>
      {filter.length > 0 && (
        <Choice
          checked={definition.filter.length > 0}
          onChange={event => onChange({filter: event.target.checked ? filter : []})}
        >
          Only those in {filter === onScreen.filter ? 'the filter on screen' : 'its saved filter'}
        </Choice>
      )}
      {sort.length > 0 && (
        <Choice
          checked={!!definition.sort?.length}
          onChange={event => onChange({sort: event.target.checked ? sort : []})}
        >
          Sorted by {sortWords.join(', then ')}
        </Choice>
      )}
      {sheet.kind === 'list' && (
        <Choice
          checked={itemsOf !== undefined}
          onChange={event =>
            onChange({itemsOf: event.target.checked ? bundle.key : undefined, changedOnly: false, changedCells: false})
          }
        >
          One row for each item found, with its state, source, date, reviewer and note
        </Choice>
      )}
      {itemsOf && (
        <fieldset className="row wrap" aria-label="States">
          {ITEM_STATES.map(state => (
            <Choice
              key={state}
              checked={states.includes(state)}
              disabled={states.length === 1 && states[0] === state}
              onChange={({target}) =>
                onChange({states: target.checked ? [...states, state] : states.filter(each => each !== state)})
              }
            >
              {STATE_WORDS[state]}
            </Choice>
          ))}
        </fieldset>
      )}
      <SelectField
        label="Write"
        value={changedCells ? 'cells' : changedOnly ? 'rows' : 'all'}
        options={EXTENTS}
        disabled={!saved || itemsOf !== undefined}
        onChange={extent => onChange({changedOnly: extent !== 'all', changedCells: extent === 'cells'})}
      />
      <p className="muted">
        {!saved && 'Save this export, and it can write only what has changed.'}
        {saved &&
          !saved.lastExportedAt &&
          `Not exported yet${changedCells ? ', so changes count from the import' : ''}.`}
        {saved?.lastExportedAt && (
          <>
            Last exported <Ago time={saved.lastExportedAt} />.
          </>
        )}
      </p>
    </fieldset>
  );
}
