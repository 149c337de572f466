import {useQuery} from '@rocicorp/zero/react';
import {queries} from '../../../zero-schema/queries.ts';
import type {Member} from '../../../zero-schema/schema.ts';
import {COLOURS} from './appearance.ts';

/** Everyone who is or was in the workspace. */
export const useMembers = (): readonly Member[] => useQuery(queries.workspace.members())[0];

/** Names whoever did something. With no user, it was the command line or a rule. */
export function useNameOf(): (userId: string | null | undefined) => string {
  const members = useMembers();
  return userId => (userId ? (members.find(member => member.id === userId)?.name ?? 'Somebody') : 'Winnow');
}

/** Colours go round in the order of joining, so that in a small team no two people share one. */
export function useColourOf(): (userId: string) => string {
  const members = useMembers();
  return userId => COLOURS[members.findIndex(member => member.id === userId) % COLOURS.length] ?? 'var(--muted)';
}
