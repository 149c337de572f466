import {type ReactNode, useEffect, useRef} from 'react';
import {bareHost, shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {Chip, scoreTone} from '../../core/widgets/chip.tsx';
import type {PackRow} from '../../enrich/fires/pack-row.ts';
import {useRowActions} from '../../enrich/fires/use-row-actions.ts';
import {DecisionButtons, useDecisionKeys, useDecisions} from './decisions.tsx';
import type {Candidate, Candidates} from './use-candidates.ts';

/** On the organisation's own host, the path says enough. */
function placeOf({url}: Candidate, {subject: {website}}: PackRow): string {
  const short = shortUrl(url);
  const own = website.kind === 'address' ? `${bareHost(website.host)}/` : undefined;
  return own && short.startsWith(own) ? short.slice(own.length - 1) : short;
}

const DECIDED = {canonical: '✓ Accepted', context: 'Context', discarded: 'Discarded'};

type LineProps = {item: Candidate; at: PackRow; isSelected: boolean; onSelect(): void; children: ReactNode};

function CandidateLine({item, at, isSelected, onSelect, children}: LineProps): ReactNode {
  const line = useRef<HTMLLIElement>(null);
  const nameOf = useNameOf();
  useEffect(() => {
    if (isSelected) line.current?.scrollIntoView({block: 'nearest'});
  }, [isSelected]);
  const state = item.finding?.state ?? 'pending';
  const reasons = item.reasons.join(' · ');
  return (
    <li ref={line} className={`candidate ${state}`} aria-current={isSelected} data-item-id={item.id}>
      <Chip tone={scoreTone(item.confidence)} title="Confidence, from 0 to 100">
        {item.confidence}
      </Chip>
      <button type="button" className="candidate-words" onClick={onSelect}>
        <span className="clip">
          <strong>{item.title}</strong> <span className="candidate-path">{placeOf(item, at)}</span>
        </span>
        <span className="muted clip" title={reasons}>
          {reasons}
        </span>
      </button>
      {state !== 'pending' && (
        <Chip tone={state === 'discarded' ? 'grey' : 'green'}>
          {DECIDED[state]} · {nameOf(item.finding?.decidedBy)}
        </Chip>
      )}
      {isSelected && children}
    </li>
  );
}

export function CandidateList({at, candidates}: {at: PackRow; candidates: Candidates}): ReactNode {
  const {list, selected, select} = candidates;
  const {moveOn} = useRowActions();
  const index = selected ? list.indexOf(selected) : -1;
  const decisions = useDecisions(at, selected, accepted => {
    if (accepted && at.pack.shape === 'single') return moveOn(at);
    const pending = [...list.slice(index + 1), ...list.slice(0, index)].find(item => item.finding?.state === 'pending');
    if (pending) select(pending.id);
  });
  const [previous, next] = [list[index - 1], list[index + 1]];
  useDecisionKeys(at, selected, decisions, [
    {label: 'Next candidate', keys: ['j'], disabled: !next, run: () => next && select(next.id)},
    {label: 'Previous candidate', keys: ['k'], disabled: !previous, run: () => previous && select(previous.id)},
  ]);

  return (
    <ul className="card candidates" aria-label="Candidates">
      {list.map(item => (
        <CandidateLine
          key={item.id}
          item={item}
          at={at}
          isSelected={item === selected}
          onSelect={() => select(item.id)}
        >
          <DecisionButtons {...decisions} />
        </CandidateLine>
      ))}
    </ul>
  );
}
