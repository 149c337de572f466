import './connectors.css';
import {useQuery} from '@rocicorp/zero/react';
import {type ReactNode, useState} from 'react';
import {useLocation, useSearchParams} from 'wouter';
import {CATALOGUE} from '../../../zero-schema/catalogue.ts';
import type {ConnectorReport} from '../../../zero-schema/enrich/connectors/report.ts';
import {listConnectors} from '../../../zero-schema/enrich/connectors/verbs.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {useSession} from '../../core/accounts/session.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {Screen} from '../../core/shell/screen.tsx';
import {useRead} from '../../core/sync/use-read.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Problem} from '../../core/widgets/field.tsx';
import {MenuItem} from '../../core/widgets/menu.tsx';
import {MonthlyCap} from '../batches/monthly-cap.tsx';
import {AccountForm} from './account-form.tsx';
import {ConnectorRow} from './connector-row.tsx';
import {ContactForm} from './contact-form.tsx';

export function ConnectorsMenuItem(): ReactNode {
  const [, navigate] = useLocation();
  return (
    <>
      <MenuItem onSelect={() => navigate('/connectors')}>Connectors</MenuItem>
      <MenuItem onSelect={() => navigate('/spending')}>Spending</MenuItem>
    </>
  );
}

export function ConnectorsCommand(): null {
  const [, navigate] = useLocation();
  useCommands([
    {label: 'Connectors and keys', group: 'Go to', run: () => navigate('/connectors')},
    {label: 'Spending this month', group: 'Go to', run: () => navigate('/spending')},
  ]);
  return null;
}

const isPaid = ({id}: ConnectorReport): boolean => CATALOGUE[id].credits > 0;

export function ConnectorsPage(): ReactNode {
  const isOwner = useSession().identity.role === 'owner';
  const [params] = useSearchParams();
  const [openId, setOpenId] = useState(params.get('open'));
  const [saves, setSaves] = useState(0);
  const [accounts] = useQuery(queries.fires.accounts());
  const [tests] = useQuery(queries.connectors.tests());
  const {result, problem} = useRead(listConnectors, {}, [accounts, tests.map(test => test.finishedAt), saves]);
  const onSaved = (): void => setSaves(count => count + 1);

  const table = (title: string, reports: ConnectorReport[]): ReactNode => (
    <section className="stack tight">
      <h2>{title}</h2>
      <div className="card">
        <table className="table">
          <thead>
            <tr>
              <th>Connector</th>
              <th style={{width: 110}}>Cost a fire</th>
              <th style={{width: 260}}>Status</th>
              <th style={{width: 110}}>This month</th>
              <th style={{width: 200}}>
                <span className="unseen">Actions</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {reports.map(report => (
              <ConnectorRow
                key={report.id}
                report={report}
                test={tests.find(({connector}) => connector === report.id)}
                isOwner={isOwner}
                isOpen={openId === report.id}
                onToggle={() => setOpenId(openId === report.id ? null : report.id)}
              >
                <AccountForm report={report} isOwner={isOwner} onSaved={onSaved} />
              </ConnectorRow>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );

  const back = params.has('open') && history.length > 1 && <Button onClick={() => history.back()}>Go back</Button>;
  return (
    <Screen title="Connectors" end={back}>
      <main className="page stack connectors">
        <p className="muted">
          Keys are stored encrypted and never shown again.{!isOwner && ' Only an owner can change or test connectors.'}
        </p>
        <Problem>{problem}</Problem>
        {!result && !problem && <p className="muted">Loading the connectors…</p>}
        {result && (
          <>
            {table(
              'Free',
              result.connectors.filter(report => !isPaid(report)),
            )}
            <MonthlyCap key={result.connectors.reduce((sum, {credits}) => sum + credits, 0)} />
            {table('Paid', result.connectors.filter(isPaid))}
            <ContactForm key={result.contact} saved={result.contact} isOwner={isOwner} onSaved={onSaved} />
          </>
        )}
      </main>
    </Screen>
  );
}
