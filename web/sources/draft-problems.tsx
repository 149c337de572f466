import type {ReactNode} from 'react';
import type {DraftProblem, DraftProblemKind} from '../../zero-schema/sources/model.ts';
import type {ChipLook} from '../enrich/fires/chip-words.ts';
import {LookChip} from './chips.tsx';

const LOOKS: Record<DraftProblemKind, ChipLook> = {
  outside: {words: 'Outside the corpus', tone: 'amber'},
  rejected: {words: 'Rejected', tone: 'red'},
  dead: {words: 'Dead', tone: 'red'},
  internal: {words: 'Internal only', tone: 'amber'},
  unknown: {words: 'Needs source', tone: 'red'},
  misquoted: {words: 'Not in its source', tone: 'red'},
  'quote-unchecked': {words: 'Quotation unchecked', tone: 'dashed'},
  'quote-uncited': {words: 'Quotation uncited', tone: 'dashed'},
  'quote-altered': {words: 'Quotation altered', tone: 'grey'},
  'quote-distorted': {words: 'Meaning may have changed', tone: 'red'},
  'figure-uncited': {words: 'Figure uncited', tone: 'amber'},
};

export function DraftProblems({findings}: {findings: readonly DraftProblem[]}): ReactNode {
  const numbered = findings.map((finding, place) => ({...finding, place}));
  return (
    <ul className="stack" aria-label="Findings">
      {numbered.map(({kind, line, text, message, place}) => (
        <li key={place} className="stack extract">
          <p className="row">
            <LookChip look={LOOKS[kind]} />
            <span className="muted">Line {line}</span>
          </p>
          <code>{text}</code>
          <p>{message}</p>
        </li>
      ))}
    </ul>
  );
}
