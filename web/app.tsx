import {type ReactNode, useEffect, useState} from 'react';
import {Route, Switch} from 'wouter';
import {JoinPage, SignInPage} from './core/accounts/account-pages.tsx';
import {refreshSession, session} from './core/accounts/session.ts';
import {FeaturesContext} from './core/shell/feature.tsx';
import {Workspace} from './core/shell/workspace.tsx';
import {messageOf} from './core/widgets/format.ts';
import {useStore} from './core/widgets/store.ts';
import {Toasts} from './core/widgets/toasts.tsx';
import {FEATURES} from './features.ts';

const RETRY_MS = 2000;

function Gate(): ReactNode {
  const current = useStore(session);
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    if (current) return;
    const ask = (): void => void refreshSession().catch(error => setProblem(messageOf(error)));
    const timer = setInterval(ask, RETRY_MS);
    ask();
    return () => clearInterval(timer);
  }, [current]);

  if (!current) return <main className="centred muted">{problem ?? 'Loading…'}</main>;
  return current.signedIn ? <Workspace session={current} /> : <SignInPage needsOwner={current.needsOwner} />;
}

export function App(): ReactNode {
  return (
    <FeaturesContext value={FEATURES}>
      <Switch>
        <Route path="/setup">
          <JoinPage asFirstOwner />
        </Route>
        <Route path="/join">
          <JoinPage asFirstOwner={false} />
        </Route>
        {FEATURES.flatMap(feature => feature.openPages ?? []).map(({path, Page}) => (
          <Route key={path} path={path} component={Page} />
        ))}
        <Route component={Gate} />
      </Switch>
      <Toasts />
    </FeaturesContext>
  );
}
