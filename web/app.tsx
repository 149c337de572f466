import {type ReactNode, useEffect, useState} from 'react';
import {Route, Switch} from 'wouter';
import {FEATURES} from './features.ts';
import {JoinPage, SignInPage} from './session/account-pages.tsx';
import {refreshSession, session} from './session/session.ts';
import {FeaturesContext} from './shell/feature.tsx';
import {Workspace} from './shell/workspace.tsx';
import {messageOf} from './ui/format.ts';
import {useStore} from './ui/store.ts';
import {Toasts} from './ui/toasts.tsx';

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
