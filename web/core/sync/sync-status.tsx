import {type ReactNode, useEffect} from 'react';
import {counted} from '../../../zero-schema/core/words.ts';
import {useStore} from '../widgets/store.ts';
import {type Link, useLink} from './connection.ts';
import {unsaved} from './use-verbs.ts';

function describe(link: Link, waiting: number): [words: string, colour: string] {
  if (link === 'signed-out') return ['Signed out', 'red'];
  if (link === 'offline') return ['Offline · editing is paused', 'red'];
  if (link === 'reconnecting')
    return [`Offline · ${waiting ? `${counted(waiting, 'change')} waiting` : 'reconnecting'}`, 'amber'];
  if (waiting > 0) return ['Saving…', 'muted'];
  return link === 'connecting' ? ['Connecting…', 'muted'] : ['All changes saved', 'green'];
}

export function SyncStatus(): ReactNode {
  const waiting = useStore(unsaved);
  const [words, colour] = describe(useLink(), waiting);
  useEffect(() => {
    if (waiting === 0) return;
    const warn = (event: Event): void => event.preventDefault();
    window.addEventListener('beforeunload', warn);
    return () => window.removeEventListener('beforeunload', warn);
  }, [waiting]);
  return (
    <output aria-label="Sync status" style={{color: `var(--${colour})`}}>
      <span aria-hidden>● </span>
      {words}
    </output>
  );
}
