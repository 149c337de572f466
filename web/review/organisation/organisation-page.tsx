import {type ReactNode, useEffect} from 'react';
import * as v from 'valibot';
import {Link, useLocation, useSearchParams} from 'wouter';
import {Id} from '../../../zero-schema/core/verbs/args.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {useRows, useSheet} from '../../sheets/records/sheet-context.ts';
import {queryWith} from '../../sheets/records/view-state.ts';
import {sidePanel} from '../../sheets/views/side-panel.tsx';
import {Organisation} from './organisation.tsx';

export function OrganisationPage(): ReactNode {
  const {sheet, store} = useSheet();
  const [, navigate] = useLocation();
  const [params] = useSearchParams();
  const id = params.get('id') ?? '';
  const record = useRows(v.is(Id, id) ? [id] : [])[0]?.record;
  const isMissing = !v.is(Id, id) || store.lacks(id);
  const table = `/sheets/${sheet.id}?${queryWith({id: null})}`;
  useEffect(() => sidePanel.set(null), []);
  useCommands([{label: 'Back to the table', group: 'Find', keys: ['escape'], run: () => navigate(table)}]);
  return (
    <div className="page stack organisation-page">
      <div>
        <Link href={table}>← Back to the table</Link>
      </div>
      {record ? (
        <Organisation key={record.id} record={record} heading="page" />
      ) : (
        <p className="muted">
          {isMissing ? 'This sheet has no such organisation. It may have been archived or merged.' : 'Loading…'}
        </p>
      )}
    </div>
  );
}
