import './change-table.css';
import type {ReactNode} from 'react';
import {figure} from '../../../zero-schema/core/words.ts';
import type {CellChanges} from '../../../zero-schema/sheets/records/cell-changes.ts';

function Value({text, look}: {text: string | null; look: 'before' | 'after'}): ReactNode {
  return (
    <td className="clip" title={text ?? undefined}>
      {text ? (
        <span className={look}>{text.replace(/\r?\n/g, ' ↵ ')}</span>
      ) : (
        <span className="muted">{text === null ? 'not known' : 'empty'}</span>
      )}
    </td>
  );
}

/** A preview of cells before and after. */
export function ChangeTable({changes: {cells, examples}}: {changes: CellChanges}): ReactNode {
  if (cells === 0) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it
    <section className="card change-table" aria-label="Before and after" tabIndex={0}>
      <table className="table">
        <thead>
          <tr>
            <th>Organisation</th>
            <th style={{width: '18%'}}>Column</th>
            <th>Before</th>
            <th>After</th>
          </tr>
        </thead>
        <tbody>
          {examples.map(({name, column, before, after}, at) => (
            <tr key={at}>
              <td className="clip">{name}</td>
              <td className="clip muted">{column}</td>
              <Value text={before} look="before" />
              <Value text={after} look="after" />
            </tr>
          ))}
        </tbody>
      </table>
      {cells > examples.length && <p className="muted">And {figure(cells - examples.length)} more.</p>}
    </section>
  );
}
