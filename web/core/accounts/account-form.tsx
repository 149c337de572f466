import type {ReactNode} from 'react';
import {MIN_PASSWORD_LENGTH} from '../../../zero-schema/core/accounts/session.ts';
import {post} from '../sync/api.ts';
import {Button} from '../widgets/button.tsx';
import {Problem, TextField} from '../widgets/field.tsx';
import {useTask} from '../widgets/use-task.ts';
import {refreshSession} from './session.ts';

export type AccountFormProps = {path: string; action: string; onDone?(): void; children: ReactNode};

/** Posts its fields to a route that signs the person in. */
export function AccountForm({path, action, onDone, children}: AccountFormProps): ReactNode {
  const {busy, problem, attempt} = useTask();
  return (
    <form
      className="stack"
      onSubmit={event => {
        event.preventDefault();
        const fields = Object.fromEntries(new FormData(event.currentTarget));
        void attempt(async () => {
          await post(path, fields);
          await refreshSession();
          onDone?.();
        });
      }}
    >
      {children}
      <Problem>{problem}</Problem>
      <Button type="submit" look="primary" disabled={busy}>
        {action}
      </Button>
    </form>
  );
}

export function SignInForm({email, onDone}: {email?: string; onDone?(): void}): ReactNode {
  return (
    <AccountForm path="/sign-in" action="Sign in" onDone={onDone}>
      <TextField label="E-mail" name="email" type="email" autoComplete="username" defaultValue={email} required />
      <TextField label="Password" name="password" type="password" autoComplete="current-password" required />
    </AccountForm>
  );
}

export function AccountCard({title, children}: {title: string; children: ReactNode}): ReactNode {
  return (
    <main className="centred" style={{background: 'var(--sunken)'}}>
      <p>
        <strong style={{fontSize: 22}}>Winnow</strong>
      </p>
      <div className="card stack" style={{width: 360, padding: 24, textAlign: 'left'}}>
        <h1 style={{fontSize: 16}}>{title}</h1>
        {children}
      </div>
    </main>
  );
}

export const NewPasswordField = ({label}: {label: string}): ReactNode => (
  <TextField
    label={`${label}, at least ${MIN_PASSWORD_LENGTH} characters`}
    name="password"
    type="password"
    autoComplete="new-password"
    minLength={MIN_PASSWORD_LENGTH}
    required
  />
);
