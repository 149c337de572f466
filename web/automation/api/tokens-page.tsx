import {type ReactNode, useState} from 'react';
import {useLocation} from 'wouter';
import {createToken, listTokens, revokeToken, type TokenInfo} from '../../../zero-schema/automation/api/token-verbs.ts';
import {hasRole, ROLES, type Role} from '../../../zero-schema/core/accounts/roles.ts';
import {useSession} from '../../core/accounts/session.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {Screen} from '../../core/shell/screen.tsx';
import {useRead} from '../../core/sync/use-read.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Confirm} from '../../core/widgets/confirm.tsx';
import {Problem, SelectField, TextField} from '../../core/widgets/field.tsx';
import {MenuItem} from '../../core/widgets/menu.tsx';
import {Ago} from '../../core/widgets/time.tsx';
import {useTask} from '../../core/widgets/use-task.ts';

export function TokensMenuItem(): ReactNode {
  const [, navigate] = useLocation();
  return <MenuItem onSelect={() => navigate('/tokens')}>API tokens</MenuItem>;
}

function TokenList({
  tokens,
  onRevoke,
}: {
  tokens: TokenInfo[];
  onRevoke(token: Pick<TokenInfo, 'id' | 'name'>): void;
}): ReactNode {
  const nameOf = useNameOf();
  return (
    <div className="card">
      <table className="table">
        <thead>
          <tr>
            {['Token', 'Acts as', 'Last used', 'Action'].map(header => (
              <th key={header}>{header}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {tokens.map(({id, name, userId, role, usedAt}) => (
            <tr key={id}>
              <td>{name}</td>
              <td>
                {nameOf(userId)}, {role}
              </td>
              <td className="muted">{usedAt ? <Ago time={usedAt} /> : 'Never'}</td>
              <td>
                <Button aria-label={`Revoke ${name}`} onClick={() => onRevoke({id, name})}>
                  Revoke
                </Button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function TokensPage(): ReactNode {
  const own = useSession().identity.role;
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const [name, setName] = useState('');
  const [role, setRole] = useState<Role>('viewer');
  const [made, setMade] = useState<{tokenId: string; token: string}>();
  const [revoking, setRevoking] = useState<Pick<TokenInfo, 'id' | 'name'>>();
  async function revoke(tokenId: string): Promise<void> {
    await call(revokeToken, {tokenId});
    if (made?.tokenId === tokenId) setMade(undefined);
  }
  const tokens = useRead(listTokens, {}, busy);
  const roles = ROLES.filter(each => hasRole(own, each)).map(value => ({value, label: value}));
  return (
    <Screen title="API tokens">
      <main className="page stack">
        <p>
          A token lets a script use the REST API, or an agent use <code>winnow mcp</code>, in your name. The{' '}
          <a href="/api/v1/openapi.json">OpenAPI document</a> describes every call.
        </p>
        <form
          className="card padded stack"
          onSubmit={event => {
            event.preventDefault();
            void attempt(async () => setMade(await call(createToken, {name, role})));
          }}
        >
          <div className="row" style={{alignItems: 'end'}}>
            <TextField label="What it is for" value={name} required onChange={event => setName(event.target.value)} />
            <SelectField label="Role" value={role} options={roles} onChange={setRole} />
            <Button type="submit" look="primary" disabled={busy}>
              Make a token
            </Button>
          </div>
          {made && (
            <TextField
              label="Your token. It is shown only now."
              value={made.token}
              readOnly
              onFocus={event => event.target.select()}
            />
          )}
          <Problem>{problem ?? tokens.problem}</Problem>
        </form>
        {tokens.result?.length ? (
          <TokenList tokens={tokens.result} onRevoke={setRevoking} />
        ) : (
          <p className="muted">{tokens.result ? 'There are no tokens yet.' : 'Loading…'}</p>
        )}
        {revoking && (
          <Confirm
            title={`Revoke ${revoking.name}?`}
            action="Revoke"
            deliberate
            onConfirm={() => attempt(() => revoke(revoking.id))}
            onClose={() => setRevoking(undefined)}
          >
            <p>Whatever uses this token stops working at once. This cannot be undone.</p>
          </Confirm>
        )}
      </main>
    </Screen>
  );
}
