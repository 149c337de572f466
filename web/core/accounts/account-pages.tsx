import type {ReactNode} from 'react';
import {useEffect, useState} from 'react';
import {useLocation} from 'wouter';
import {useLocationProperty} from 'wouter/use-browser-location';
import {post} from '../sync/api.ts';
import {Problem, TextField} from '../widgets/field.tsx';
import {messageOf} from '../widgets/format.ts';
import {AccountCard, AccountForm, NewPasswordField, SignInForm} from './account-form.tsx';

export function SignInPage({needsOwner}: {needsOwner: boolean}): ReactNode {
  return (
    <AccountCard title="Sign in">
      {needsOwner && <p>Nobody owns this Winnow yet. Open the one-time link that its terminal printed.</p>}
      <SignInForm />
      <p className="muted">New here? Ask an owner for an invitation link.</p>
    </AccountCard>
  );
}

export function JoinPage({asFirstOwner}: {asFirstOwner: boolean}): ReactNode {
  const [, navigate] = useLocation();
  const token = useLocationProperty(() => location.hash.slice(1));
  const [checked, setChecked] = useState<{token: string; problem?: string}>();
  useEffect(() => {
    post('/join/check', {token}).then(
      () => setChecked({token}),
      error => setChecked({token, problem: messageOf(error)}),
    );
  }, [token]);
  if (checked?.token !== token) return <main className="centred muted">Loading…</main>;
  if (checked.problem) {
    return (
      <AccountCard title="This link cannot be used">
        <Problem>{checked.problem}</Problem>
        <a href="/">Sign in</a>
      </AccountCard>
    );
  }
  const action = asFirstOwner ? 'Create the owner' : 'Join the workspace';
  return (
    <AccountCard title={asFirstOwner ? 'Set up Winnow' : 'You are invited'}>
      <AccountForm path="/join" action={action} onDone={() => navigate('/', {replace: true})}>
        <input type="hidden" name="token" value={token} />
        <TextField label="Your name" name="name" autoComplete="name" required />
        <TextField label="E-mail" name="email" type="email" autoComplete="username" required />
        <NewPasswordField label="Password" />
      </AccountForm>
    </AccountCard>
  );
}
