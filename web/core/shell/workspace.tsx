import {ZeroProvider} from '@rocicorp/zero/react';
import {type ReactNode, useEffect} from 'react';
import {Link, Route, Switch} from 'wouter';
import {mutators} from '../../../zero-schema/mutators.ts';
import {schema} from '../../../zero-schema/schema.ts';
import {refreshSession, SessionContext, type SignedIn} from '../accounts/session.ts';
import {useMembers} from '../accounts/use-members.ts';
import {useRecovery} from '../sync/connection.ts';
import {Slot, useFeatures} from './feature.tsx';
import {Screen} from './screen.tsx';

function Pages({session}: {session: SignedIn}): ReactNode {
  useRecovery();
  const {userId, role} = session.identity;
  const me = useMembers().find(member => member.id === userId);
  const outdated = me !== undefined && (me.role !== role || me.removedAt !== null);
  useEffect(() => {
    if (outdated) refreshSession().catch(() => {});
  }, [outdated]);

  return (
    <>
      <Switch>
        {useFeatures()
          .flatMap(feature => feature.pages ?? [])
          .map(({path, Page}) => (
            <Route key={path} path={path} component={Page} />
          ))}
        <Route>
          <Screen title="Not found">
            <main className="centred">
              <h1>There is no such page</h1>
              <Link href="/">Back to your sheets</Link>
            </main>
          </Screen>
        </Route>
      </Switch>
      <Slot name="everywhere" />
    </>
  );
}

export function Workspace({session}: {session: SignedIn}): ReactNode {
  return (
    <SessionContext value={session}>
      <ZeroProvider
        userID={session.identity.userId}
        context={session.identity}
        schema={schema}
        mutators={mutators}
        cacheURL={`${location.origin}/zero`}
      >
        <Pages session={session} />
      </ZeroProvider>
    </SessionContext>
  );
}
