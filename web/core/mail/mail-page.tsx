import './mail.css';
import {type ReactNode, useState} from 'react';
import {useLocation} from 'wouter';
import type {Delivery, MailPurpose} from '../../../zero-schema/core/mail/mail.ts';
import {readMail} from '../../../zero-schema/core/mail/verbs.ts';
import {useSession} from '../accounts/session.ts';
import {Screen} from '../shell/screen.tsx';
import {Problem} from '../widgets/field.tsx';
import {MenuItem} from '../widgets/menu.tsx';
import {Ago} from '../widgets/time.tsx';
import {DeliveryChip, recipientWords, useDeliveries} from './deliveries.tsx';
import {MailForm} from './mail-form.tsx';

const PURPOSES: Record<MailPurpose, string> = {
  test: 'Test',
  invitation: 'Invitation',
  reset: 'Password link',
  mention: 'Mention',
  check: 'Scheduled check',
  digest: 'Digest',
};

export function MailMenuItem(): ReactNode {
  const [, navigate] = useLocation();
  return useSession().identity.role === 'owner' && <MenuItem onSelect={() => navigate('/mail')}>Mail</MenuItem>;
}

function LatestMail({deliveries}: {deliveries: Delivery[]}): ReactNode {
  return (
    <div className="card" aria-live="polite">
      <table className="table stacks" aria-label="Latest mail">
        <thead>
          <tr>
            {['Message', 'To', 'When', 'Outcome'].map(header => (
              <th key={header}>{header}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {deliveries.map(delivery => (
            <tr key={delivery.id}>
              <td>{PURPOSES[delivery.purpose]}</td>
              <td>{recipientWords(delivery)}</td>
              <td className="muted" style={{whiteSpace: 'nowrap'}}>
                <Ago time={delivery.createdAt} />
              </td>
              <td>
                <DeliveryChip status={delivery.status} /> {delivery.problem}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function MailPage(): ReactNode {
  const [changes, setChanges] = useState(0);
  const {result, problem} = useDeliveries(readMail, {}, changes);
  return (
    <Screen title="Mail">
      <main className="page stack">
        <p>
          With a mail server, Winnow can send digests, invitations, password links and mentions. Your mail provider
          lists these settings under “SMTP”.
        </p>
        <Problem>{problem}</Problem>
        {result && <MailForm stored={result.settings} onChange={() => setChanges(count => count + 1)} />}
        {result && result.deliveries.length > 0 && <LatestMail deliveries={result.deliveries} />}
      </main>
    </Screen>
  );
}
