import type {ReactNode} from 'react';
import {useRow} from '../../sheets/records/sheet-context.ts';
import {useUpdatesPlace} from '../updates/place.ts';
import {Organisation} from './organisation.tsx';

/** Beside What's new: the organisation of the update in hand. */
export function OrganisationPane(): ReactNode {
  const record = useRow(useUpdatesPlace().recordId)?.record;
  if (!record) return null;
  return (
    <aside className="organisation-pane" aria-label="Organisation">
      <Organisation key={record.id} record={record} heading="pane" />
    </aside>
  );
}
