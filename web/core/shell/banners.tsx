import {useQuery} from '@rocicorp/zero/react';
import {type ReactNode, useState} from 'react';
import {Link} from 'wouter';
import {hasRole} from '../../../zero-schema/core/accounts/roles.ts';
import {dismissNotice, resumeSchedules} from '../../../zero-schema/core/accounts/verbs.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {SignInForm} from '../accounts/account-form.tsx';
import {useSession} from '../accounts/session.ts';
import {useLink} from '../sync/connection.ts';
import {useVerbs} from '../sync/use-verbs.ts';
import {Button} from '../widgets/button.tsx';
import {Dialog} from '../widgets/dialog.tsx';

function SignedOutBanner(): ReactNode {
  const [asking, setAsking] = useState(false);
  const {email} = useSession();
  return (
    <div className="banner warn" role="alert">
      <span className="grow">You are signed out. You can read what is on screen, but editing is paused.</span>
      <Button onClick={() => setAsking(true)}>Sign in again</Button>
      {asking && (
        <Dialog title="Sign in again" width={380} onClose={() => setAsking(false)}>
          <SignInForm email={email} onDone={() => setAsking(false)} />
        </Dialog>
      )}
    </div>
  );
}

function HeldBanner(): ReactNode {
  const {role} = useSession().identity;
  const {act} = useVerbs();
  const [workspace] = useQuery(queries.workspace.current());
  if (!workspace?.schedulesHeldAt) return null;
  return (
    <div className="banner warn" role="status">
      <span className="grow">
        This Winnow was restored from a backup, so its scheduled workflows and checks are held. They can spend and send:
        resume them only if the Winnow that made the backup has stopped.
      </span>
      {hasRole(role, 'editor') && <Button onClick={() => act(resumeSchedules, {})}>Resume schedules</Button>}
    </div>
  );
}

/** What a person must know on any page: that writes have stopped, and their newest notice. */
export function Banners(): ReactNode {
  const link = useLink();
  const {act} = useVerbs();
  const [[notice]] = useQuery(queries.workspace.notices());
  return (
    <>
      {link === 'signed-out' && <SignedOutBanner />}
      {link === 'offline' && (
        <div className="banner warn" role="alert">
          Winnow cannot be reached. You can read what is on screen, and editing resumes when it is back.
        </div>
      )}
      <HeldBanner />
      {notice && (
        <div className="banner" role="status">
          <span className="grow">{notice.text}</span>
          {notice.link && <Link href={notice.link}>Open</Link>}
          <Button onClick={() => act(dismissNotice, {noticeId: notice.id})}>Dismiss</Button>
        </div>
      )}
    </>
  );
}
