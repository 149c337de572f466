import {type ReactNode, type RefObject, useRef, useState} from 'react';
import {parseWebsite} from '../../../zero-schema/core/links/website.ts';
import {stepLabel} from '../../../zero-schema/enrich/fires/chain.ts';
import {markNoData} from '../../../zero-schema/enrich/packs/target-verbs.ts';
import {type Entry, isPending} from '../../../zero-schema/review/triage/items.ts';
import {addLink} from '../../../zero-schema/review/triage/verbs.ts';
import {cellText, hasNoData} from '../../../zero-schema/sheets/records/cell.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Chip, scoreTone} from '../../core/widgets/chip.tsx';
import {complain} from '../../core/widgets/toasts.tsx';
import {fireLabel} from '../../enrich/fires/no-candidates.tsx';
import type {PackRow} from '../../enrich/fires/pack-row.ts';
import {useRowActions} from '../../enrich/fires/use-row-actions.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {DecisionButtons, useDecisionKeys, useIsCursorOn} from '../triage/decision-keys.tsx';
import {DecisionChip} from '../triage/review-line.tsx';
import {useCandidates} from '../triage/use-candidates.ts';
import {type Decisions, useDecisions} from '../triage/use-decisions.ts';
import {isFromOldWebsite} from '../triage/use-entries.ts';
import {platformLook} from './profile-cells.tsx';
import {isWanted, STATUS_COLUMN} from './profile-row.ts';

/** The one candidate on show: the accepted, else the best still pending, else the last discarded. */
export function useShownCandidate(at: PackRow): {item: Entry | undefined; waiting: number} {
  const {list} = useCandidates(at, undefined);
  const pending = list.filter(item => isPending(item) && !isFromOldWebsite(item, at));
  const accepted = list.find(item => item.finding.state === 'canonical');
  if (accepted || !isWanted(at)) return {item: accepted, waiting: 0};
  return {item: pending[0] ?? list.at(-1), waiting: Math.max(0, pending.length - 1)};
}

type KeysProps = {
  at: PackRow;
  item: Entry | undefined;
  decisions: Decisions;
  field: RefObject<HTMLInputElement | null>;
  markNone(): void;
};

function LineKeys({at, item, decisions, field, markNone}: KeysProps): null {
  const {fire} = useRowActions();
  useDecisionKeys(item, decisions, {
    disabled: !useIsCursorOn(at.row.id),
    more: [
      {label: 'Edit the link', keys: ['v'], run: () => field.current?.select()},
      {label: `Has no ${at.pack.noun}`, keys: ['n'], run: markNone},
      {label: 'Fire the next connector for this platform', keys: ['shift+f'], run: () => fire(at)},
    ],
  });
  return null;
}

export type ProfileLineProps = {at: PackRow; isSelected: boolean; onSelect(): void; onSettled(): void};

export function ProfileLine({at, isSelected, onSelect, onSettled}: ProfileLineProps): ReactNode {
  const {row, pack, binding, state} = at;
  const {view, readOnly} = useSheet();
  const {act} = useVerbs();
  const {mayWrite} = useRowActions();
  const field = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState<string>();
  const {item, waiting} = useShownCandidate(at);
  const held = cellText(row.record, binding.target?.id);
  const hasNone = hasNoData(row.record, binding.target?.id);
  const decided = item?.finding.state ?? 'pending';
  const aim = {recordId: row.id, packKey: pack.key};

  function leaveField(): void {
    setTyped(undefined);
    view.goTo(row.id, STATUS_COLUMN);
  }
  function settle(): void {
    leaveField();
    onSettled();
  }
  const plain = useDecisions(at, item, (_, how) => (how === 'accepted' || waiting === 0 ? settle() : leaveField()));
  function take(deliberately: boolean): void {
    const link = typed === undefined ? undefined : parseWebsite(typed);
    if (link && link.kind !== 'address') complain(link.kind === 'empty' ? 'The link is empty.' : `${link.why}.`);
    else if (item && (decided !== 'discarded' || !link)) plain.accept(deliberately, link?.url);
    else if (link && mayWrite()) {
      void act(addLink, {...aim, url: link.url, replace: held !== ''});
      settle();
    }
  }
  function markNone(): void {
    if (!mayWrite()) return;
    void act(markNoData, {...aim, marked: !hasNone});
    if (!hasNone && !held) settle();
  }
  const decisions = {...plain, accept: take};

  const look = isWanted(at) && (decided !== 'pending' || !item) ? platformLook(at) : undefined;
  const tried = pack.steps.filter(step => state.chips[step.id]).map(stepLabel);
  const about = item
    ? [fireLabel(at, item), ...item.reasons, ...(waiting > 0 ? [`${waiting} more behind it`] : [])].join(' · ')
    : isWanted(at) && tried.length > 0
      ? `Asked: ${tried.join(', ')}`
      : '';
  return (
    <li className={`candidate ${decided}`} aria-current={isSelected} aria-label={pack.name} data-item-id={item?.id}>
      <button type="button" className="link profile-name clip" onClick={onSelect}>
        {pack.name}
      </button>
      <span className="profile-score">
        {item && (
          <Chip tone={scoreTone(item.confidence)} title="Confidence, from 0 to 100">
            {item.confidence}
          </Chip>
        )}
      </span>
      <input
        ref={field}
        className="input profile-url"
        aria-label={`${pack.name} link`}
        placeholder={hasNone ? `Has no ${pack.noun}` : 'Paste a link'}
        spellCheck={false}
        readOnly={readOnly !== null}
        value={typed ?? (held || item?.url || '')}
        onFocus={onSelect}
        onChange={event => setTyped(event.target.value)}
        onKeyDown={({key}) => (key === 'Enter' ? take(false) : key === 'Escape' && leaveField())}
      />
      <span className="muted grow clip" title={about}>
        {about}
      </span>
      {look && <Chip tone={look.tone}>{look.words}</Chip>}
      {item && decided === 'canonical' && <DecisionChip item={item} at={at} />}
      {isSelected && <LineKeys at={at} item={item} decisions={decisions} field={field} markNone={markNone} />}
      {isSelected && typed !== undefined && !plain.isWaiting ? (
        <Button look="primary" hint="↵" onClick={() => take(false)}>
          Use this link
        </Button>
      ) : (
        isSelected && item && <DecisionButtons decisions={decisions} />
      )}
      {isSelected && !item && !held && typed === undefined && (
        <Button hint="N" disabled={readOnly !== null} onClick={markNone}>
          {hasNone ? 'Take the mark away' : 'Has none'}
        </Button>
      )}
    </li>
  );
}
