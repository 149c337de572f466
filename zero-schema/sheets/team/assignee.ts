import {hasRole} from '../../core/accounts/roles.ts';
import {Refusal} from '../../core/verbs/refusal.ts';
import {getRow} from '../../core/verbs/rows.ts';
import type {Reader} from '../../core/verbs/scope.ts';
import type {Member} from '../../schema.ts';

/** The most records that one transaction assigns. */
export const ASSIGN_CHUNK = 500;

export const canBeAssigned = (member: Member): boolean => member.removedAt === null && hasRole(member.role, 'editor');

export async function getAssignee(scope: Reader, userId: string): Promise<Member> {
  const member = await getRow(scope, 'members', userId, 'member');
  if (canBeAssigned(member)) return member;
  const why = member.removedAt === null ? 'is a viewer' : 'has been removed';
  throw new Refusal('invalid', `${member.name} ${why}, and so cannot work on records.`);
}

const edge = (share: number, total: number, count: number): number => Math.ceil((share * total) / count);

/** They differ by one at most. */
export const shareSizes = (total: number, count: number): number[] =>
  Array.from({length: count}, (_, share) => edge(share + 1, total, count) - edge(share, total, count));

/** Unbroken stretches of those sizes, so that nobody's rows are scattered. */
export function evenShares<Item>(items: readonly Item[], count: number): Item[][] {
  const start = (share: number): number => edge(share, items.length, count);
  return Array.from({length: count}, (_, share) => items.slice(start(share), start(share + 1)));
}
