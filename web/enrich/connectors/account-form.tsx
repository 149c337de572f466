import {type ReactNode, useEffect, useRef, useState} from 'react';
import {CATALOGUE} from '../../../zero-schema/catalogue.ts';
import type {ArgsOf} from '../../../zero-schema/core/verbs/verb.ts';
import type {ConnectorReport} from '../../../zero-schema/enrich/connectors/report.ts';
import {configureConnector} from '../../../zero-schema/enrich/connectors/verbs.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Choice, Problem, TextField} from '../../core/widgets/field.tsx';
import {tell} from '../../core/widgets/toasts.tsx';
import {useTask} from '../../core/widgets/use-task.ts';

function keyWords({id, keySource}: ConnectorReport): string {
  if (keySource === 'stored') return 'Stored. Type another to replace it';
  if (keySource === 'unusable') return 'The stored key no longer opens. Enter it again';
  return keySource ? `From the server’s ${CATALOGUE[id].keyEnv}` : 'Paste the key';
}

export type AccountFormProps = {report: ConnectorReport; isOwner: boolean; onSaved(): void};

export function AccountForm({report, isOwner, onSaved}: AccountFormProps): ReactNode {
  const info = CATALOGUE[report.id];
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const [typedAddress, setAddress] = useState<string>();
  const [key, setKey] = useState('');
  const [keepKey, setKeepKey] = useState(false);
  const [acceptTerms, setAcceptTerms] = useState<boolean>();
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    form.current?.scrollIntoView({block: 'center'});
    [...(form.current?.querySelectorAll('input') ?? [])].at(-1)?.focus();
  }, []);

  const address = typedAddress ?? report.address;
  const destination = address.trim() || report.usualAddress;
  const moves = !key && URL.parse(destination)?.origin !== URL.parse(report.address)?.origin;
  const sharers = Object.values(CATALOGUE).filter(other => other.account === info.account && other !== info);
  const save = (change: Omit<ArgsOf<typeof configureConnector>, 'account'>): Promise<void> =>
    attempt(async () => {
      await call(configureConnector, {account: info.account, ...change});
      setKey('');
      setKeepKey(false);
      onSaved();
      tell(`Saved the settings of ${info.label}.`);
    });

  return (
    <form
      ref={form}
      aria-label={`Settings of ${info.label}`}
      onSubmit={event => {
        event.preventDefault();
        void save({baseUrl: typedAddress, key: key || undefined, keepKey, acceptTerms});
      }}
    >
      <fieldset className="stack" disabled={!isOwner}>
        <div className="row fields">
          <TextField
            label="Address"
            value={address}
            placeholder={report.usualAddress || 'https://search.example.org'}
            onChange={event => {
              setAddress(event.target.value);
              setKeepKey(false);
            }}
          />
          {info.key !== 'none' && (
            <TextField
              label={info.key === 'optional' ? 'Key (optional)' : 'Key'}
              type="password"
              autoComplete="new-password"
              value={key}
              placeholder={keyWords(report)}
              onChange={event => setKey(event.target.value)}
            />
          )}
        </div>
        {moves && report.keySource === 'stored' && (
          <Choice checked={keepKey} onChange={event => setKeepKey(event.target.checked)}>
            Send the stored key to {destination}
          </Choice>
        )}
        {moves && report.keySource === 'environment' && (
          <p>The server’s key goes only to {report.usualAddress}. Another address needs a key of its own.</p>
        )}
        {info.terms && (
          <>
            <p>{info.terms}</p>
            <Choice
              checked={acceptTerms ?? report.termsAccepted}
              onChange={event => setAcceptTerms(event.target.checked)}
            >
              I have read these terms, and our use fits them
            </Choice>
          </>
        )}
        <Problem>{problem}</Problem>
        <div className="row">
          <Button type="submit" look="primary" disabled={busy}>
            Save
          </Button>
          {(report.keySource === 'stored' || report.keySource === 'unusable') && (
            <Button disabled={busy} onClick={() => save({key: null})}>
              Remove the key
            </Button>
          )}
          <span className="muted">
            {sharers.map(other => `Shared with ${other.label}. `)}Checked against: {info.checked}.
          </span>
        </div>
      </fieldset>
    </form>
  );
}
