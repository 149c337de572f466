import './reader.css';
import type {ReactNode} from 'react';
import type {Entry} from '../../../zero-schema/review/triage/items.ts';
import {JudgedValue} from '../triage/judged-value.tsx';
import {DecisionHistory} from './decision-history.tsx';
import {Note} from './note.tsx';
import {columnNameOf, usePackRow} from './queue-line.tsx';

/** In the reader's place, for a value that was quoted from a page. */
export function ValueReader({item}: {item: Entry}): ReactNode {
  const at = usePackRow(item);
  return (
    <article className="card reader" aria-label="Reader">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long text has to be scrollable by keyboard */}
      <div className="reader-text stack tight" tabIndex={0}>
        {at && <p className="muted">{columnNameOf(at)}</p>}
        <JudgedValue item={item} />
      </div>
      <div className="reader-foot stack">
        <section>
          <h3>Why it is here</h3>
          <p className="muted">{item.reasons.join(' · ')}</p>
        </section>
        <Note finding={item.finding} />
        <DecisionHistory finding={item.finding} />
      </div>
    </article>
  );
}
