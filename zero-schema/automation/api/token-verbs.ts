import * as v from 'valibot';
import {ROLES, type Role} from '../../core/accounts/roles.ts';
import {Id, Name} from '../../core/verbs/args.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';

export type TokenInfo = {
  id: string;
  userId: string;
  name: string;
  role: Role;
  createdAt: number;
  usedAt: number | null;
};

export const createToken = defineVerb({
  name: 'token.create',
  description: 'Makes an API token that acts as the caller, in their role or a lesser one. It is shown only once.',
  role: 'viewer',
  effect: 'change',
  secret: true,
  args: v.object({name: Name, role: v.picklist(ROLES)}),
  returns: returns<{tokenId: string; token: string}>(),
});

export const listTokens = defineVerb({
  name: 'token.list',
  description: "Lists the caller's API tokens, or for an owner everybody's.",
  role: 'viewer',
  effect: 'read',
  args: v.object({}),
  returns: returns<TokenInfo[]>(),
});

export const revokeToken = defineVerb({
  name: 'token.revoke',
  description: "Revokes one of the caller's API tokens, or for an owner anybody's.",
  role: 'viewer',
  effect: 'change',
  destructive: true,
  args: v.object({tokenId: Id}),
});
