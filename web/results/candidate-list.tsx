import {type ReactNode, useEffect, useRef} from 'react';
import {accept, discard, reopen} from '../../zero-schema/curation/verbs.ts';
import {needsValue} from '../../zero-schema/filters/status.ts';
import {bareHost, shortUrl} from '../../zero-schema/links/url-key.ts';
import {isFilled} from '../../zero-schema/sheets/cell.ts';
import {useCommands} from '../commands/commands.ts';
import {useNameOf} from '../members/use-members.ts';
import {useSheet} from '../sheet/sheet-context.ts';
import {useVerbs} from '../sync/use-verbs.ts';
import {Button} from '../ui/button.tsx';
import {Chip, scoreTone} from '../ui/chip.tsx';
import {openOutside} from '../ui/outside-link.tsx';
import {useSelected} from '../ui/store.ts';
import {complain} from '../ui/toasts.tsx';
import type {PackRow} from './pack-row.ts';
import type {Candidate, Candidates} from './use-candidates.ts';
import {useRowActions} from './use-row-actions.ts';

/** On the organisation's own host, the path says enough. */
function placeOf({url}: Candidate, {subject: {website}}: PackRow): string {
  const short = shortUrl(url);
  const own = website.kind === 'address' ? `${bareHost(website.host)}/` : undefined;
  return own && short.startsWith(own) ? short.slice(own.length - 1) : short;
}

type LineProps = {item: Candidate; at: PackRow; isSelected: boolean; onSelect(): void; children: ReactNode};

function CandidateLine({item, at, isSelected, onSelect, children}: LineProps): ReactNode {
  const line = useRef<HTMLLIElement>(null);
  const nameOf = useNameOf();
  useEffect(() => {
    if (isSelected) line.current?.scrollIntoView({block: 'nearest'});
  }, [isSelected]);
  const state = item.triage?.state ?? 'pending';
  const reasons = item.reasons.join(' · ');
  return (
    <li ref={line} className={`candidate ${state}`} aria-current={isSelected}>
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
          {state === 'discarded' ? 'Discarded' : '✓ Accepted'} · {nameOf(item.triage?.decidedBy)}
        </Chip>
      )}
      {isSelected && children}
    </li>
  );
}

export function CandidateList({at, candidates}: {at: PackRow; candidates: Candidates}): ReactNode {
  const {list, selected, select} = candidates;
  const {row, pack, binding} = at;
  const {view, readOnly} = useSheet();
  const {act} = useVerbs();
  const {mayWrite, moveOn} = useRowActions();
  const isHere = useSelected(view.cursor, cursor => cursor?.recordId === row.id);
  const index = selected ? list.indexOf(selected) : -1;
  const state = selected?.triage?.state;
  const targetId = binding.target?.id;
  const occupied = pack.shape === 'single' && isFilled(row.record, targetId) && !needsValue(pack, row.record, targetId);

  function selectNextPending(): void {
    const next = [...list.slice(index + 1), ...list.slice(0, index)].find(item => item.triage?.state === 'pending');
    if (next) select(next.id);
  }
  function take(replace: boolean): void {
    if (!selected || !mayWrite()) return;
    if (occupied && !replace && state !== 'canonical') {
      complain(`${binding.target?.name} is already filled. Shift+A replaces it with this one.`);
      return;
    }
    void act(accept, {itemId: selected.id, replace});
    if (pack.shape === 'single') moveOn(at);
    else selectNextPending();
  }
  function drop(): void {
    if (!selected || !mayWrite()) return;
    void act(discard, {itemId: selected.id});
    selectNextPending();
  }
  const putBack = (): unknown => selected && mayWrite() && act(reopen, {itemId: selected.id});

  const group = 'In an open row';
  const [previous, next] = [list[index - 1], list[index + 1]];
  useCommands(
    [
      {label: 'Accept', group, keys: ['a'], run: () => take(false)},
      {label: 'Accept, replacing what is there', group, keys: ['shift+a'], run: () => take(true)},
      {label: 'Discard', group, keys: ['x'], run: drop},
      {label: 'Back to pending', group, keys: ['u'], run: putBack},
      {label: 'Open the candidate', group, keys: ['o'], run: () => selected && openOutside(selected.url)},
      {label: 'Next candidate', group, keys: ['j'], disabled: !next, run: () => next && select(next.id)},
      {
        label: 'Previous candidate',
        group,
        keys: ['k'],
        disabled: !previous,
        run: () => previous && select(previous.id),
      },
    ].map(command => ({...command, disabled: command.disabled || !isHere})),
    {priority: 1},
  );

  const off = readOnly !== null;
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
          {state === 'pending' ? (
            <>
              <Button
                look={occupied ? undefined : 'primary'}
                hint={occupied ? '⇧A' : 'A'}
                disabled={off}
                onClick={() => take(occupied)}
              >
                {occupied ? 'Replace' : 'Accept'}
              </Button>
              <Button hint="X" disabled={off} onClick={drop}>
                Discard
              </Button>
            </>
          ) : (
            <Button hint="U" disabled={off} onClick={putBack}>
              Back to pending
            </Button>
          )}
        </CandidateLine>
      ))}
    </ul>
  );
}
