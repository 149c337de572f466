import {useQuery} from '@rocicorp/zero/react';
import type {ReactNode} from 'react';
import {useLocation} from 'wouter';
import {queries} from '../../../zero-schema/queries.ts';
import {useSession} from '../../core/accounts/session.ts';
import {Screen} from '../../core/shell/screen.tsx';
import {MenuItem} from '../../core/widgets/menu.tsx';
import {ModelForm} from './model-form.tsx';

export function ModelsMenuItem(): ReactNode {
  const [, navigate] = useLocation();
  return <MenuItem onSelect={() => navigate('/models')}>Models</MenuItem>;
}

export function ModelsPage(): ReactNode {
  const {identity, provisions} = useSession();
  const [settings, settingsResult] = useQuery(queries.prompts.models());
  const [accounts, accountsResult] = useQuery(queries.fires.accounts());
  const account = accounts.find(row => row.account === 'model');
  const isOwner = identity.role === 'owner';
  return (
    <Screen title="Models">
      <main className="page step-page stack">
        <section className="card padded stack">
          <h2>The workspace’s model server</h2>
          <p className="muted">
            What a prompt reads from a record is sent to this server. The prices are yours to enter, and serve only to
            estimate and record cost. {!isOwner && 'Only an owner can change these settings.'}
          </p>
          {settingsResult.type === 'complete' && accountsResult.type === 'complete' ? (
            <fieldset disabled={!isOwner} aria-label="Model settings">
              <ModelForm settings={settings} account={account} fromServer={provisions.addresses.includes('model')} />
            </fieldset>
          ) : (
            <p className="muted">Loading…</p>
          )}
        </section>
        <section className="card padded stack tight">
          <h2>A free model on your own machine</h2>
          <p>
            1. Install Ollama on the machine that runs Winnow, and fetch a model: <code>ollama pull llama3.2</code>
          </p>
          <p>
            2. Winnow refuses private addresses unless they are listed, so start it with{' '}
            <code>WINNOW_ALLOW_HOSTS=127.0.0.1:11434 npm start</code>
          </p>
          <p>
            3. Above, start from Ollama, enter the model’s name as its id, leave the key and prices empty, and test.
          </p>
        </section>
      </main>
    </Screen>
  );
}
