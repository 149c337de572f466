import type {ReactNode} from 'react';
import {bareHost, shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {type Entry, isPending, valueWords} from '../../../zero-schema/review/triage/items.ts';
import {Chip, scoreTone} from '../../core/widgets/chip.tsx';
import type {PackRow} from '../../enrich/fires/pack-row.ts';
import {useRowActions} from '../../enrich/fires/use-row-actions.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {DecisionButtons, useDecisionKeys, useIsCursorOn} from './decision-keys.tsx';
import {DecisionChip, LineWords} from './review-line.tsx';
import {ReviewList} from './review-list.tsx';
import type {Candidates} from './use-candidates.ts';
import {useDecisions} from './use-decisions.ts';
import {isFromOldWebsite} from './use-entries.ts';

/** On the organisation's own host, the path says enough. */
function placeOf({url}: Entry, {subject: {website}}: PackRow): string {
  const short = shortUrl(url);
  const own = website.kind === 'address' ? `${bareHost(website.host)}/` : undefined;
  return own && short.startsWith(own) ? short.slice(own.length - 1) : short;
}

export function CandidateList({at, candidates}: {at: PackRow; candidates: Candidates}): ReactNode {
  const {list, selected, select} = candidates;
  const {isFocused} = useSheet();
  const {moveOn} = useRowActions();
  const index = selected ? list.indexOf(selected) : -1;
  const decisions = useDecisions(at, selected, (_, how) => {
    if (how === 'accepted' && at.pack.shape === 'single') return moveOn(at);
    const pending = [...list.slice(index + 1), ...list.slice(0, index)].find(isPending);
    if (pending) select(pending.id);
    else if (!isFocused) moveOn(at);
  });
  const [previous, next] = [list[index - 1], list[index + 1]];
  useDecisionKeys(selected, decisions, {
    disabled: !useIsCursorOn(at.row.id),
    more: [
      {label: 'Next suggestion', keys: ['j'], disabled: !next, run: () => next && select(next.id)},
      {label: 'Previous suggestion', keys: ['k'], disabled: !previous, run: () => previous && select(previous.id)},
    ],
  });

  const line = (item: Entry): ReactNode => (
    <>
      <Chip tone={scoreTone(item.confidence)} title="Confidence, from 0 to 100">
        {item.confidence}
      </Chip>
      <LineWords
        title={
          valueWords(item) ?? (
            <>
              {item.title} <span className="candidate-path">{placeOf(item, at)}</span>
            </>
          )
        }
        facts={[isFromOldWebsite(item, at) && 'Found for the old website', ...item.reasons]}
        hover={[valueWords(item) ?? [], item.reasons.join(' · ')].flat().join('\n')}
        onSelect={() => select(item.id)}
      />
      <DecisionChip item={item} at={at} />
      {item === selected && <DecisionButtons decisions={decisions} />}
    </>
  );
  return <ReviewList label="Suggestions" className="card" items={list} selectedId={selected?.id} line={line} />;
}
