import type {ReactNode} from 'react';
import {useLocation} from 'wouter';
import {useLocationProperty} from 'wouter/use-browser-location';
import {MIN_PASSWORD_LENGTH} from '../../../zero-schema/core/accounts/session.ts';
import {TextField} from '../widgets/field.tsx';
import {AccountCard, AccountForm} from './account-form.tsx';

export function ResetPage(): ReactNode {
  const [, navigate] = useLocation();
  const token = useLocationProperty(() => location.hash.slice(1));
  return (
    <AccountCard title="Choose a new password">
      <AccountForm path="/reset-password" action="Set the password" onDone={() => navigate('/', {replace: true})}>
        <input type="hidden" name="token" value={token} />
        <TextField
          label={`New password, at least ${MIN_PASSWORD_LENGTH} characters`}
          name="password"
          type="password"
          autoComplete="new-password"
          minLength={MIN_PASSWORD_LENGTH}
          required
        />
      </AccountForm>
    </AccountCard>
  );
}
