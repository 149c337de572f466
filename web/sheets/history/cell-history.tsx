import {type ReactNode, useState} from 'react';
import type {Column} from '../../../zero-schema/schema.ts';
import {type CellChange, cellHistory} from '../../../zero-schema/sheets/history/verbs.ts';
import {type Cell, readCell} from '../../../zero-schema/sheets/records/cell.ts';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {unsaved, useVerbs} from '../../core/sync/use-verbs.ts';
import {Problem} from '../../core/widgets/field.tsx';
import {useSelected, useStore} from '../../core/widgets/store.ts';
import {Ago} from '../../core/widgets/time.tsx';
import type {Row} from '../records/row-store.ts';
import {useRow, useSheet} from '../records/sheet-context.ts';
import {Receipt} from './receipt.tsx';
import {sourceWords, wayWords} from './source-words.ts';

/** `setAt` is the time of the change that stands above it, which already says who typed it. */
function Value({
  cell: {text, source},
  setAt,
  restore,
}: {
  cell: Cell;
  setAt?: number;
  restore?(text: string): unknown;
}): ReactNode {
  const nameOf = useNameOf();
  const [showsReceipt, setShowsReceipt] = useState(false);
  return (
    <>
      <p className={text ? 'history-value' : 'muted'}>{text.slice(0, 2000) || 'Empty'}</p>
      <p className="muted" hidden={source?.kind === 'typed' && source.at === setAt}>
        {source ? (
          <>
            {sourceWords(source, nameOf)}, <Ago time={source.at} />
          </>
        ) : (
          text && 'Imported'
        )}
      </p>
      <p className="row">
        {source?.fireId && (
          <button
            type="button"
            className="link"
            aria-expanded={showsReceipt}
            onClick={() => setShowsReceipt(!showsReceipt)}
          >
            {showsReceipt ? 'Hide' : 'Show'} the receipt
          </button>
        )}
        {restore && text && (
          <button type="button" className="link" onClick={() => restore(text)}>
            Use this value
          </button>
        )}
      </p>
      {showsReceipt && source?.fireId && <Receipt fireId={source.fireId} />}
    </>
  );
}

type ChangesProps = {
  label: string;
  changes: CellChange[];
  isWhole: boolean;
  restore(cell: Cell): (() => unknown) | undefined;
};

function Changes({label, changes, isWhole, restore}: ChangesProps): ReactNode {
  const nameOf = useNameOf();
  const first = isWhole ? changes.at(-1)?.before : undefined;
  return (
    <ol className="history-list" aria-label={label}>
      {changes.map(change => (
        <li key={change.id}>
          <p>
            <strong>{nameOf(change.actorId)}</strong> {change.summary}{' '}
            <span className="muted">
              <Ago time={change.at} />
              {wayWords(change)}
            </span>
          </p>
          <Value cell={change.after} setAt={change.at} restore={restore(change.after)} />
        </li>
      ))}
      {first && (
        <li>
          <p>At first</p>
          <Value cell={first} restore={restore(first)} />
        </li>
      )}
    </ol>
  );
}

function OneCell({row, column}: {row: Row; column: Column}): ReactNode {
  const {sheet, readOnly} = useSheet();
  const {act} = useVerbs();
  const place = {recordId: row.id, columnId: column.id};
  const now = readCell(row.record, column.id);
  // A predicted edit is not in the server's history until it has been saved.
  const saving = useSelected(unsaved, count => count > 0);
  const {result, problem} = useRead(cellHistory, saving ? null : place, now);
  const restore = ({text}: Cell) => (readOnly || text === now.text ? undefined : () => act(setCell, {...place, text}));
  const own = result?.changes.filter(({aliasId}) => aliasId === null) ?? [];
  return (
    <>
      <h3>
        {column.name} of {recordName(sheet, row.record)}
      </h3>
      <section className="card history-now" aria-label="Now">
        <Value cell={now} />
      </section>
      <Problem>{problem}</Problem>
      {!result && !problem && <p className="muted">Loading the history…</p>}
      {result && !result.more && own.length === 0 && <p className="muted">Unchanged since the record was added.</p>}
      <Changes label="Changes" changes={own} isWhole={!result?.more} restore={restore} />
      {result?.aliases.map(({id, name, cell}) => {
        const changes = result.changes.filter(({aliasId}) => aliasId === id);
        if (changes.length === 0 && !cell.text) return null;
        return (
          <section key={id} className="stack tight" aria-label={`Merged in: ${name}`}>
            <h3>In {name}, which was merged into this record</h3>
            {changes.length === 0 ? (
              <div>
                <Value cell={cell} restore={restore(cell)} />
              </div>
            ) : (
              <Changes label={`Earlier values of ${name}`} changes={changes} isWhole={!result.more} restore={restore} />
            )}
          </section>
        );
      })}
      {result?.more && <p className="muted">These are the latest {result.changes.length} changes.</p>}
    </>
  );
}

/** It follows the cursor. */
export function CellHistory(): ReactNode {
  const {view, columns} = useSheet();
  const cursor = useStore(view.cursor);
  const row = useRow(cursor?.recordId);
  const column = columns.find(({id}) => id === cursor?.columnId);
  if (!row || !column)
    return <p className="muted">Choose a data cell to see who changed it, and where its value came from.</p>;
  return <OneCell key={`${row.id} ${column.id}`} row={row} column={column} />;
}
