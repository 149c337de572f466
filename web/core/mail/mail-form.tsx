import {type ReactNode, useState} from 'react';
import type {MailSettings} from '../../../zero-schema/core/mail/mail.ts';
import {configureMail, removeMail, testMail} from '../../../zero-schema/core/mail/verbs.ts';
import {useSession} from '../accounts/session.ts';
import {useVerbs} from '../sync/use-verbs.ts';
import {Button} from '../widgets/button.tsx';
import {Confirm} from '../widgets/confirm.tsx';
import {Choice, Problem, SelectField, TextField} from '../widgets/field.tsx';
import {tell} from '../widgets/toasts.tsx';
import {useTask} from '../widgets/use-task.ts';

type Security = MailSettings['security'];

const SECURITY: {value: Security; label: string}[] = [
  {value: 'starttls', label: 'STARTTLS'},
  {value: 'tls', label: 'TLS'},
  {value: 'none', label: 'None'},
];
const USUAL_PORTS: Record<Security, number> = {starttls: 587, tls: 465, none: 25};
const BLANK: MailSettings = {
  host: '',
  port: USUAL_PORTS.starttls,
  security: 'starttls',
  user: '',
  from: {name: '', email: ''},
  mentions: true,
};

export function MailForm({stored, onChange}: {stored: MailSettings | null; onChange(): void}): ReactNode {
  const {email} = useSession();
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const [mail, setMail] = useState(stored ?? BLANK);
  const [password, setPassword] = useState('');
  const [removing, setRemoving] = useState(false);
  const {host, port, security, user, from, mentions} = mail;
  const change = (part: Partial<MailSettings>): void => setMail({...mail, ...part});
  const keepsPassword = user !== '' && stored?.user === user && stored.host === host;

  async function save(andTest: boolean): Promise<void> {
    await call(configureMail, {...mail, password});
    setPassword('');
    if (andTest) await call(testMail, {email});
    else tell('Saved the mail settings.');
    onChange();
  }
  async function remove(): Promise<void> {
    await call(removeMail, {});
    setMail(BLANK);
    onChange();
  }
  return (
    <>
      <form
        className="card padded stack"
        onSubmit={event => {
          event.preventDefault();
          void attempt(() => save(false));
        }}
      >
        <div className="mail-fields">
          <TextField
            label="SMTP server"
            placeholder="smtp.example.org"
            required
            value={host}
            onChange={({target}) => change({host: target.value})}
          />
          <div className="mail-fields">
            <SelectField
              label="Encryption"
              value={security}
              options={SECURITY}
              onChange={chosen =>
                change({security: chosen, port: port === USUAL_PORTS[security] ? USUAL_PORTS[chosen] : port})
              }
            />
            <TextField
              label="Port"
              type="number"
              required
              value={port || ''}
              onChange={({target}) => change({port: Number(target.value)})}
            />
          </div>
          <TextField
            label="User name"
            autoComplete="off"
            value={user}
            onChange={({target}) => change({user: target.value})}
          />
          <TextField
            label="Password"
            type="password"
            autoComplete="new-password"
            placeholder={keepsPassword ? 'Stored, and hidden' : ''}
            value={password}
            onChange={({target}) => setPassword(target.value)}
          />
          <TextField
            label="Sender’s address"
            type="email"
            required
            value={from.email}
            onChange={({target}) => change({from: {...from, email: target.value}})}
          />
          <TextField
            label="Sender’s name"
            value={from.name}
            onChange={({target}) => change({from: {...from, name: target.value}})}
          />
        </div>
        <Choice checked={mentions} onChange={({target}) => change({mentions: target.checked})}>
          Mail a member who is mentioned in a comment
        </Choice>
        <Problem>{problem}</Problem>
        <div className="row">
          <Button type="submit" look="primary" disabled={busy}>
            Save
          </Button>
          <Button
            disabled={busy}
            onClick={({currentTarget}) => currentTarget.form?.reportValidity() && attempt(() => save(true))}
          >
            Save and send a test
          </Button>
          <span className="muted grow clip">The test goes to {email}.</span>
          {stored && <Button onClick={() => setRemoving(true)}>Remove</Button>}
        </div>
      </form>
      {removing && (
        <Confirm
          title="Remove the mail server?"
          action="Remove"
          deliberate
          onConfirm={() => attempt(remove)}
          onClose={() => setRemoving(false)}
        >
          <p>Its password is forgotten, and Winnow sends no more mail.</p>
        </Confirm>
      )}
    </>
  );
}
