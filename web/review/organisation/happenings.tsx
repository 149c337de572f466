import {type ReactNode, useState} from 'react';
import {figure} from '../../../zero-schema/core/words.ts';
import type {KeptFinding} from '../../../zero-schema/review/organisation/facts.ts';
import {closesWords, type Happening, whenWords} from '../../../zero-schema/review/organisation/happening.ts';
import {readOrganisation} from '../../../zero-schema/review/organisation/verbs.ts';
import type {SheetRecord} from '../../../zero-schema/schema.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {unsaved} from '../../core/sync/use-verbs.ts';
import {Problem} from '../../core/widgets/field.tsx';
import {OutsideLink} from '../../core/widgets/outside-link.tsx';
import {useSelected} from '../../core/widgets/store.ts';
import {Sentence} from '../updates/update-line.tsx';
import {UncheckedChip} from './fact-list.tsx';

const FIRST = {happenings: 8, passages: 2};

function HappeningRow({happening}: {happening: Happening}): ReactNode {
  const {title, url, label, origin, note, passages, isUnchecked} = happening;
  return (
    <div>
      <dt>{whenWords(happening)}</dt>
      <dd>
        <OutsideLink url={url}>{title}</OutsideLink> {isUnchecked && <UncheckedChip />}
        <div className="muted">
          {[label, origin, closesWords(happening), note && `“${note}”`].filter(Boolean).join(' · ')}
        </div>
        {passages.slice(0, FIRST.passages).map(passage => (
          <Sentence key={passage.before + passage.after} passage={passage} />
        ))}
      </dd>
    </div>
  );
}

/** The server tells them, and is asked again once it has every change that the browser can see. */
export function Happenings({record, kept}: {record: SheetRecord; kept: readonly KeptFinding[]}): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const isSaved = useSelected(unsaved, count => count === 0);
  const version = [record.cells, kept.map(({id, note, rule}) => [id, note, rule])];
  const {result, problem} = useRead(readOrganisation, isSaved ? {recordId: record.id} : null, version);
  const happenings = result?.happenings ?? [];
  const shown = showsAll ? happenings : happenings.slice(0, FIRST.happenings);
  return (
    <section className="stack tight" aria-label="Kept stories and changes">
      <h3>Kept stories and changes</h3>
      <Problem>{problem}</Problem>
      {shown.length === 0 ? (
        !problem && (
          <p className="muted">{result ? 'None yet. What you accept in What’s new is listed here.' : 'Loading…'}</p>
        )
      ) : (
        <dl className="organisation-rows">
          {shown.map(happening => (
            <HappeningRow key={happening.id} happening={happening} />
          ))}
        </dl>
      )}
      {shown.length < happenings.length && (
        <div>
          <button type="button" className="link" onClick={() => setShowsAll(true)}>
            Show {figure(happenings.length - shown.length)} earlier
          </button>
        </div>
      )}
    </section>
  );
}
