import './review.css';
import type {ReactNode} from 'react';
import {canonicalValue, type Entry, valueWords} from '../../../zero-schema/review/triage/items.ts';
import {OutsideLink} from '../../core/widgets/outside-link.tsx';
import {Evidence} from '../../enrich/evidence/evidence.tsx';

/** A value in full, however long, with the words and the page that it rests on. */
export function JudgedValue({item}: {item: Entry}): ReactNode {
  const value = (item.details.candidate ? valueWords(item) : item.finding.value) ?? canonicalValue(item);
  return (
    <div className="stack">
      <p className="judged-value">{value === item.url ? <OutsideLink url={value}>{value}</OutsideLink> : value}</p>
      {item.value || item.snapshotId ? (
        <Evidence item={item} />
      ) : (
        item.url && <p className="page-text">{item.excerpt}</p>
      )}
    </div>
  );
}
