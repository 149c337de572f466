import {type ReactNode, useState} from 'react';
import {Link} from 'wouter';
import {counted} from '../../../zero-schema/core/words.ts';
import type {RegisterSummary} from '../../../zero-schema/enrich/registers/register.ts';
import {removeRegister, stopLoading} from '../../../zero-schema/enrich/registers/verbs.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Chip} from '../../core/widgets/chip.tsx';
import {Confirm} from '../../core/widgets/confirm.tsx';
import {Problem} from '../../core/widgets/field.tsx';

function Status({edition, next}: RegisterSummary): ReactNode {
  if (next?.status === 'loading') {
    return (
      <div className="row">
        <Chip tone="blue">Loading</Chip>
        <progress className="grow" aria-label={`Edition ${next.label}`} max={100} value={next.percent} />
        <span className="muted">{counted(next.rowCount, 'row')}</span>
      </div>
    );
  }
  if (next) {
    return (
      <div className="stack tight">
        <span>
          <Chip tone="red">! Edition {next.label} failed</Chip>
        </span>
        <Problem>{next.error}</Problem>
      </div>
    );
  }
  return (
    <>
      <Chip tone="green">✓ Ready</Chip>{' '}
      {edition?.skipped ? (
        <span className="muted">Left out {counted(edition.skipped, 'row')} without an ID or a name</span>
      ) : null}
    </>
  );
}

type RegisterRowProps = {register: RegisterSummary; canEdit: boolean; onNewEdition(): void; onChange(): void};

export function RegisterRow({register, canEdit, onNewEdition, onChange}: RegisterRowProps): ReactNode {
  const {id: registerId, name, edition, next} = register;
  const {act} = useVerbs();
  const [isRemoving, setRemoving] = useState(false);
  const isLoading = next?.status === 'loading';
  const action = (label: string, run: () => unknown): ReactNode => (
    <Button aria-label={`${label}: ${name}`} onClick={run}>
      {label}
    </Button>
  );
  return (
    <tr>
      <th scope="row">{edition ? <Link href={`/registers/${registerId}`}>{name}</Link> : name}</th>
      <td>{edition && `${edition.label} · ${counted(edition.rowCount, 'row')}`}</td>
      <td aria-live="polite">
        <Status {...register} />
      </td>
      <td>
        {canEdit && (
          <div className="row end">
            {next && action(isLoading ? 'Stop' : 'Dismiss', () => act(stopLoading, {registerId}).then(onChange))}
            {edition && !isLoading && action('New edition', onNewEdition)}
            {edition && !next && action('Remove', () => setRemoving(true))}
          </div>
        )}
        {isRemoving && (
          <Confirm
            title={`Remove ${name}?`}
            action="Remove"
            deliberate
            onConfirm={() => act(removeRegister, {registerId}).then(onChange)}
            onClose={() => setRemoving(false)}
          >
            <p>Its rows are deleted, and this cannot be undone. Matches and filled values stay in their sheets.</p>
          </Confirm>
        )}
      </td>
    </tr>
  );
}
