import {type ReactNode, useState} from 'react';
import * as v from 'valibot';
import {Link} from 'wouter';
import {type Mailbox, MailboxSchema} from '../../../zero-schema/core/mail/mail.ts';
import type {Channels} from '../../../zero-schema/review/digests/digest.ts';
import {useSession} from '../../core/accounts/session.ts';
import {recipientWords} from '../../core/mail/deliveries.tsx';
import {Button} from '../../core/widgets/button.tsx';
import {Confirm} from '../../core/widgets/confirm.tsx';
import {Choice, Problem} from '../../core/widgets/field.tsx';
import {readRecipients, writeRecipients} from './recipients.ts';
import {WebhookDialog} from './webhook-dialog.tsx';

export type Sending = {recipients: Mailbox[]; webhook: boolean};

type SendFormProps = {
  title: string;
  channels: Channels;
  /** Who got the last digest of the same view. */
  usual?: Mailbox[];
  disabled: boolean;
  onSend(sending: Sending): unknown;
  onChannelsChange(): void;
};

export function SendForm({title, channels, usual = [], disabled, onSend, onChannelsChange}: SendFormProps): ReactNode {
  const isOwner = useSession().identity.role === 'owner';
  const [typed, setTyped] = useState('');
  const [posts, setPosts] = useState(false);
  const [dialog, setDialog] = useState<'confirm' | 'webhook'>();
  const [problem, setProblem] = useState<string>();
  const recipients = channels.hasMail ? readRecipients(typed) : [];
  const webhook = posts && channels.hasWebhook;
  function ask(): void {
    const wrong = v.safeParse(v.array(MailboxSchema), recipients).issues?.[0].message;
    setProblem(wrong);
    if (!wrong) setDialog('confirm');
  }
  return (
    <section className="stack tight" aria-label="Send">
      {channels.hasMail ? (
        <label className="field">
          <span>Mail it to, one a line</span>
          <textarea
            className="input"
            rows={2}
            placeholder="Name <name@example.org>"
            value={typed}
            onChange={({target}) => setTyped(target.value)}
          />
        </label>
      ) : (
        <p className="muted">
          To mail it, {isOwner ? <Link href="/mail">set up mail</Link> : 'ask an owner to set up mail'}.
        </p>
      )}
      {channels.hasMail && usual.length > 0 && !typed && (
        <div>
          <button type="button" className="link" onClick={() => setTyped(writeRecipients(usual))}>
            The same people as last time
          </button>
        </div>
      )}
      <div className="row">
        <div className="grow">
          <Choice checked={webhook} disabled={!channels.hasWebhook} onChange={({target}) => setPosts(target.checked)}>
            Post it to the webhook{' '}
            {isOwner && (
              <button type="button" className="link" onClick={() => setDialog('webhook')}>
                {channels.hasWebhook ? 'Change' : 'Set one'}
              </button>
            )}
          </Choice>
        </div>
        <Button look="primary" disabled={disabled || (recipients.length === 0 && !webhook)} onClick={ask}>
          Send…
        </Button>
      </div>
      <Problem>{problem}</Problem>
      {dialog === 'webhook' && (
        <WebhookDialog
          isSet={channels.hasWebhook}
          onClose={() => {
            setDialog(undefined);
            onChannelsChange();
          }}
        />
      )}
      {dialog === 'confirm' && (
        <Confirm
          title={`Send “${title}”?`}
          action="Send"
          deliberate
          onConfirm={() => onSend({recipients, webhook})}
          onClose={() => setDialog(undefined)}
        >
          <p>It cannot be called back. Nobody sees who else gets it.</p>
          <ul>
            {[...new Set(recipients.map(recipientWords))].map(words => (
              <li key={words}>{words}</li>
            ))}
            {webhook && <li>The webhook</li>}
          </ul>
        </Confirm>
      )}
    </section>
  );
}
