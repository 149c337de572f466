import type {ReactNode} from 'react';
import {useLocation} from 'wouter';
import {useLocationProperty} from 'wouter/use-browser-location';
import {AccountCard, AccountForm, NewPasswordField} from './account-form.tsx';

export function ResetPage(): ReactNode {
  const [, navigate] = useLocation();
  const token = useLocationProperty(() => location.hash.slice(1));
  return (
    <AccountCard title="Choose a new password">
      <AccountForm path="/reset-password" action="Set the password" onDone={() => navigate('/', {replace: true})}>
        <input type="hidden" name="token" value={token} />
        <NewPasswordField label="New password" />
      </AccountForm>
    </AccountCard>
  );
}
