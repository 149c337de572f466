import type {ReactNode} from 'react';
import {disagreementIn, type PastDecision} from '../../../zero-schema/review/queue/decisions.ts';
import {itemDecisions} from '../../../zero-schema/review/queue/verbs.ts';
import {DID} from '../../../zero-schema/review/triage/open.ts';
import type {Finding} from '../../../zero-schema/schema.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {unsaved} from '../../core/sync/use-verbs.ts';
import {Chip} from '../../core/widgets/chip.tsx';
import {Problem} from '../../core/widgets/field.tsx';
import {useSelected} from '../../core/widgets/store.ts';
import {Ago} from '../../core/widgets/time.tsx';

const did = ({state, reason, isUndo}: PastDecision): string =>
  isUndo ? 'undid their decision' : `${DID[state]}${reason ? ` (${reason})` : ''}`;

export function DecisionHistory({finding}: {finding: Finding}): ReactNode {
  const nameOf = useNameOf();
  // A decision shows here before the server has it, so the history is asked for again once it is saved.
  const isSaved = useSelected(unsaved, count => count === 0);
  const {result = [], problem} = useRead(itemDecisions, isSaved ? {itemId: finding.id} : null, finding.eventId);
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
