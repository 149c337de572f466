import {useQuery} from '@rocicorp/zero/react';
import {queries} from '../../zero-schema/queries.ts';
import type {Member} from '../../zero-schema/schema.ts';

/** Everyone who is or was in the workspace. */
export const useMembers = (): readonly Member[] => useQuery(queries.workspace.members())[0];

/** Names whoever did something. With no user, it was the command line or a rule. */
export function useNameOf(): (userId: string | null | undefined) => string {
  const members = useMembers();
  return userId => (userId ? (members.find(member => member.id === userId)?.name ?? 'Somebody') : 'Winnow');
}
