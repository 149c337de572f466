import type {ReactNode} from 'react';
import {Link} from 'wouter';
import {counted} from '../../../zero-schema/core/words.ts';
import type {Column} from '../../../zero-schema/schema.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {readOrigin, setIdentity} from '../../../zero-schema/sheets/versions/verbs.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Problem, SelectField} from '../../core/widgets/field.tsx';
import {useStore} from '../../core/widgets/store.ts';
import {Ago} from '../../core/widgets/time.tsx';
import {useRow, useSheet} from '../../sheets/records/sheet-context.ts';
import {useStepLink} from '../../sheets/records/step-link.ts';
import {useAnswer} from '../../sheets/records/use-answer.ts';
import {countWords, useCount} from '../../sheets/records/use-count.ts';
import {useSheetChanges} from '../../sheets/records/use-sheet-changes.ts';
import {UpdateButton} from '../../sheets/update/update-dialog.tsx';

function Origin(): ReactNode {
  const {sheet} = useSheet();
  const nameOf = useNameOf();
  const {result: imports = [], problem, loading} = useRead(readOrigin, {sheetId: sheet.id}, useSheetChanges());
  return (
    <section className="card padded stack">
      <div className="row">
        <h2 className="grow">Where these records came from</h2>
        <UpdateButton />
      </div>
      <Problem>{problem}</Problem>
      <ol className="stack tight">
        {imports.map(({id, by, summary, fileName, at}) => (
          <li key={id}>
            {nameOf(by)} {summary}
            <span className="muted">
              {fileName && `, from ${fileName}`}, <Ago time={at} />
            </span>
          </li>
        ))}
      </ol>
      {imports.length === 0 && !loading && (
        <p>
          {nameOf(sheet.createdBy)} made this sheet in Winnow, <Ago time={sheet.createdAt} />.
        </p>
      )}
    </section>
  );
}

function Identity(): ReactNode {
  const {sheet, columns, readOnly} = useSheet();
  const {act} = useVerbs();
  const live = (id: string | null): string | null => columns.find(column => column.id === id)?.id ?? null;
  const chosen = {nameColumnId: live(sheet.nameColumnId), websiteColumnId: live(sheet.websiteColumnId)};
  const options = [{value: '', label: 'None'}, ...columns.map(({id, name}) => ({value: id, label: name}))];
  const field = (key: keyof typeof chosen, label: string): ReactNode => (
    <SelectField
      label={label}
      value={chosen[key] ?? ''}
      options={options}
      disabled={readOnly !== null}
      onChange={id => act(setIdentity, {sheetId: sheet.id, ...chosen, [key]: id || null})}
    />
  );
  return (
    <section className="card padded stack">
      <h2>Identity</h2>
      <p className="muted">
        Connectors know a record by these two columns. Results found for another website go stale.
      </p>
      <div className="step-fields">
        {field('nameColumnId', 'Name column')}
        {field('websiteColumnId', 'Website column')}
      </div>
    </section>
  );
}

function ColumnLine({column}: {column: Column}): ReactNode {
  const {view} = useSheet();
  const linkTo = useStepLink();
  const empty = useCount([{kind: 'missing', columnId: column.id}]);
  const {answer} = useAnswer(view.link, {
    what: 'next',
    measure: {filter: [{kind: 'filled', columnId: column.id}]},
    by: 1,
  });
  const example = useRow(answer?.id);
  return (
    <tr>
      <th scope="row">{column.name}</th>
      <td>{column.type}</td>
      <td>
        {empty === 0 ? (
          'None'
        ) : (
          <Link href={linkTo('', undefined, [{kind: 'missing', columnId: column.id}])}>{countWords(empty)} empty</Link>
        )}
      </td>
      <td className="muted clip" style={{maxWidth: 360}}>
        {example && cellText(example.record, column.id).slice(0, 200)}
      </td>
    </tr>
  );
}

export function CollectPage(): ReactNode {
  const {columns, store} = useSheet();
  const linkTo = useStepLink();
  const size = useStore(store.size);
  return (
    <div className="page step-page stack">
      <div className="row">
        <h2 className="grow">
          {counted(size, 'record')} in {counted(columns.length, 'column')}
        </h2>
        <Link className="button" href={linkTo('compose', null)}>
          Write a prompt
        </Link>
        <Link className="button primary" href={linkTo('')}>
          Open the records
        </Link>
      </div>
      <Origin />
      <Identity />
      <div className="card">
        <table className="table">
          <thead>
            <tr>
              <th>Column</th>
              <th>Type</th>
              <th>Holes</th>
              <th>Example</th>
            </tr>
          </thead>
          <tbody>
            {columns.map(column => (
              <ColumnLine key={column.id} column={column} />
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
