import './registers.css';
import type {ReactNode} from 'react';
import {foldWords} from '../../../zero-schema/core/fold.ts';
import type {Agreement, Comparison} from '../../../zero-schema/enrich/registers/identity.ts';
import {type Candidate, ROLE_WORDS} from '../../../zero-schema/enrich/registers/register.ts';
import {Chip, type Tone} from '../../core/widgets/chip.tsx';
import {OutsideLink} from '../../core/widgets/outside-link.tsx';

const MARKS: Partial<Record<Agreement, [words: string, tone: Tone]>> = {
  agrees: ['✓ Same', 'green'],
  close: ['≈ Similar', 'amber'],
  differs: ['≠ Differs', 'red'],
};

export const placeWords = ({id, comparison}: Candidate): string =>
  [
    ...comparison.flatMap(({aspect, theirs}) => (['city', 'region', 'postcode'].includes(aspect) && theirs) || []),
    id,
  ].join(' · ');

/** A text with the words marked that the other lacks. */
function Unshared({text, other}: {text: string; other: string}): ReactNode {
  const shared = new Set(foldWords(other).split(' '));
  return [...text.matchAll(/[\p{L}\p{M}\p{N}]+|[^\p{L}\p{M}\p{N}]+/gu)].map(({0: piece, index}) =>
    foldWords(piece) && !shared.has(foldWords(piece)) ? <mark key={index}>{piece}</mark> : piece,
  );
}

function Line({aspect, ours, theirs, agreement}: Comparison): ReactNode {
  const [words, tone] = MARKS[agreement] ?? [];
  const side = (text: string, other: string): ReactNode =>
    !text ? <span className="muted">none</span> : agreement === 'close' ? <Unshared text={text} other={other} /> : text;
  return (
    <tr>
      <th scope="row">{aspect === 'number' ? 'Number' : ROLE_WORDS[aspect]}</th>
      <td>{side(ours, theirs)}</td>
      <td>{side(theirs, ours)}</td>
      <td>{words && <Chip tone={tone}>{words}</Chip>}</td>
    </tr>
  );
}

/** A record and a register's entry side by side, with what agrees and differs marked. */
export function SideBySide({
  candidate: {name, comparison, facts, citation},
  url,
}: {
  candidate: Candidate;
  url?: string;
}): ReactNode {
  return (
    <div className="stack tight">
      <table className="side-by-side" aria-label={`This row beside ${name}`}>
        <thead>
          <tr>
            <td />
            <th>This row</th>
            <th>In the register</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {comparison.map(line => (
            <Line key={line.aspect} {...line} />
          ))}
        </tbody>
      </table>
      {facts.length > 0 && (
        <p className="register-facts">
          {facts.map(({column, label, value}) => (
            <span key={column}>
              <span className="muted">{label}</span> {value}
            </span>
          ))}
        </p>
      )}
      <p className="muted register-facts">{url ? <OutsideLink url={url}>{citation}</OutsideLink> : citation}</p>
    </div>
  );
}
