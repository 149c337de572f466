import type {ReactNode} from 'react';
import type {TriageState} from '../../zero-schema/fires/pulse-state.ts';
import {disagreementIn, type PastDecision} from '../../zero-schema/queue/decisions.ts';
import {itemDecisions} from '../../zero-schema/queue/verbs.ts';
import type {Triage} from '../../zero-schema/schema.ts';
import {useNameOf} from '../members/use-members.ts';
import {useRead} from '../sync/use-read.ts';
import {unsaved} from '../sync/use-verbs.ts';
import {Chip} from '../ui/chip.tsx';
import {Problem} from '../ui/field.tsx';
import {useSelected} from '../ui/store.ts';
import {Ago} from '../ui/time.tsx';

const DID: Record<TriageState, string> = {
  pending: 'put it back to pending',
  canonical: 'accepted it',
  context: 'kept it as context',
  discarded: 'discarded it',
};

const did = ({state, reason, isUndo}: PastDecision): string =>
  isUndo ? 'undid their decision' : `${DID[state]}${reason ? ` (${reason})` : ''}`;

export function DecisionHistory({triage}: {triage: Triage}): ReactNode {
  const nameOf = useNameOf();
  // A decision shows here before the server has it, so the history is asked for again once it is saved.
  const isSaved = useSelected(unsaved, count => count === 0);
  const {result = [], problem} = useRead(itemDecisions, isSaved ? {itemId: triage.id} : null, triage.eventId);
  const sides = disagreementIn(result);
  if (result.length === 0) return <Problem>{problem}</Problem>;
  return (
    <section className="stack tight" aria-label="Decisions">
      <h3>Decisions</h3>
      {sides.length > 0 && (
        <p role="status">
          <Chip tone="amber">Disagreement</Chip> {sides.map(side => `${nameOf(side.actorId)} ${did(side)}`).join('; ')}.
          The later decision stands.
        </p>
      )}
      <ol className="muted">
        {result.toReversed().map(decision => (
          <li key={decision.id}>
            {nameOf(decision.actorId)} {did(decision)} · <Ago time={decision.at} />
          </li>
        ))}
      </ol>
    </section>
  );
}
