import './registers.css';
import {type ReactNode, useEffect, useRef, useState} from 'react';
import {useLocation} from 'wouter';
import {KNOWN_REGISTERS, type RegisterSummary} from '../../../zero-schema/enrich/registers/register.ts';
import {listRegisters} from '../../../zero-schema/enrich/registers/verbs.ts';
import {useSession} from '../../core/accounts/session.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {Screen} from '../../core/shell/screen.tsx';
import {useRead} from '../../core/sync/use-read.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Problem} from '../../core/widgets/field.tsx';
import {MenuItem} from '../../core/widgets/menu.tsx';
import {OutsideLink} from '../../core/widgets/outside-link.tsx';
import {type Chosen, LoadDialog} from './load-dialog.tsx';
import {RegisterRow} from './register-row.tsx';

const POLL_MS = 700;

export function RegistersMenuItem(): ReactNode {
  const [, navigate] = useLocation();
  return <MenuItem onSelect={() => navigate('/registers')}>Registers</MenuItem>;
}

export function RegistersCommand(): null {
  const [, navigate] = useLocation();
  useCommands([{label: 'Registers', group: 'Go to', run: () => navigate('/registers')}]);
  return null;
}

const WhereToGetOne = (): ReactNode => (
  <section className="stack tight">
    <h2>Where to get one</h2>
    <div className="card">
      <table className="table stacks">
        <tbody>
          {Object.values(KNOWN_REGISTERS).map(({name, covers, url, how}) => (
            <tr key={name}>
              <th scope="row" style={{width: 240}}>
                <OutsideLink url={url}>{name} ↗</OutsideLink>
              </th>
              <td>
                {covers}. <span className="muted">{how}</span>
              </td>
            </tr>
          ))}
          <tr>
            <th scope="row">Any other table</th>
            <td>
              It needs a column of IDs and one of names.{' '}
              <span className="muted">CSV or TSV of up to 2 GB, plain or zipped, or a workbook.</span>
            </td>
          </tr>
        </tbody>
      </table>
    </div>
  </section>
);

export function RegistersPage(): ReactNode {
  const canEdit = useSession().identity.role !== 'viewer';
  const [asked, setAsked] = useState(0);
  const [chosen, setChosen] = useState<Chosen>();
  const {result, problem, loading} = useRead(listRegisters, {}, asked);
  const picker = useRef<HTMLInputElement>(null);
  const replacing = useRef<RegisterSummary>(undefined);
  const refresh = (): void => setAsked(count => count + 1);
  // Registers never sync, so progress is asked for.
  const isWaiting = !loading && result?.registers.some(({next}) => next?.status === 'loading');
  useEffect(() => {
    if (!isWaiting) return;
    const timer = setTimeout(() => setAsked(count => count + 1), POLL_MS);
    return () => clearTimeout(timer);
  }, [isWaiting]);

  function choose(replaces?: RegisterSummary): void {
    replacing.current = replaces;
    picker.current?.click();
  }

  return (
    <Screen title="Registers">
      <main className="page stack registers">
        <div className="row">
          <p className="muted grow">
            A register is an official list of organisations. Once it is loaded, <strong>Fill columns</strong> can match
            a sheet against it and then fill in its columns. Nothing leaves this server.
          </p>
          {canEdit && (
            <Button look="primary" onClick={() => choose()}>
              Load a register
            </Button>
          )}
        </div>
        <Problem>{problem}</Problem>
        {result?.registers.length === 0 && <p>No register is loaded yet.</p>}
        {result?.registers.length ? (
          <div className="card">
            <table className="table stacks">
              <thead>
                <tr>
                  <th style={{width: 240}}>Register</th>
                  <th style={{width: 220}}>Edition</th>
                  <th>Status</th>
                  <th style={{width: 220}}>
                    <span className="unseen">Actions</span>
                  </th>
                </tr>
              </thead>
              <tbody>
                {result.registers.map(register => (
                  <RegisterRow
                    key={register.id}
                    register={register}
                    canEdit={canEdit}
                    onNewEdition={() => choose(register)}
                    onChange={refresh}
                  />
                ))}
              </tbody>
            </table>
          </div>
        ) : null}
        <WhereToGetOne />
        <input
          ref={picker}
          type="file"
          hidden
          multiple
          accept=".csv,.tsv,.tab,.txt,.xlsx,.zip,.gz"
          onChange={({target}) => {
            const files = [...(target.files ?? [])];
            target.value = '';
            if (files.length > 0) setChosen({files, replaces: replacing.current});
          }}
        />
        {chosen && (
          <LoadDialog
            {...chosen}
            onClose={() => setChosen(undefined)}
            onStarted={() => {
              setChosen(undefined);
              refresh();
            }}
          />
        )}
      </main>
    </Screen>
  );
}
