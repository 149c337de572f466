import {expect, test} from 'vitest';
import {createToken} from '../../../zero-schema/automation/api/token-verbs.ts';
import {
  invite,
  listInvitations,
  removeMember,
  resetPassword,
  revokeInvitation,
  setRole,
} from '../../../zero-schema/core/accounts/verbs.ts';
import {identifyToken} from '../../automation/api/tokens.ts';
import {startApp} from '../../testing/app.ts';
import {callVerb} from '../verbs/dispatch.ts';
import {cookieOf, PASSWORD, serve, tokenOf} from './testing/serve.ts';

const app = await startApp();
const {post, session, join} = await serve(app.services);
const NEW_PASSWORD = 'quite another password';

test('the last owner can be neither demoted nor removed, even by two owners at once', async () => {
  const {owner, editor, workspaceId} = await app.team();
  await expect(owner.call(setRole, {userId: owner.userId, role: 'editor'})).rejects.toThrow('last owner');
  await expect(owner.call(removeMember, {userId: owner.userId})).rejects.toThrow('last owner');
  await expect(editor.call(setRole, {userId: editor.userId, role: 'owner'})).rejects.toMatchObject({code: 'forbidden'});

  await owner.call(setRole, {userId: editor.userId, role: 'owner'});
  await Promise.allSettled([
    owner.call(removeMember, {userId: editor.userId}),
    callVerb(app.services, {...editor.actor, role: 'owner'}, removeMember, {userId: owner.userId}),
  ]);
  expect(
    await app.sql`select from members where workspace_id = ${workspaceId} and role = 'owner' and removed_at is null`,
  ).toHaveLength(1);
});

test("another workspace's member cannot be touched", async () => {
  const {owner} = await app.team();
  const {userId} = (await app.team()).editor;
  await expect(owner.call(setRole, {userId, role: 'viewer'})).rejects.toMatchObject({code: 'not-found'});
  await expect(owner.call(removeMember, {userId})).rejects.toMatchObject({code: 'not-found'});
  await expect(owner.call(resetPassword, {userId})).rejects.toMatchObject({code: 'not-found'});
});

test('a removed owner is signed out, their links end, and only a new invitation brings them back', async () => {
  const {owner, editor, workspaceId} = await app.team();
  const {userId, email, cookie} = await join(workspaceId, 'owner');
  const actor = {...owner.actor, userId};
  const theirs = await callVerb(app.services, actor, invite, {role: 'owner'});
  const reset = await callVerb(app.services, actor, resetPassword, {userId: editor.userId});
  await owner.call(removeMember, {userId});

  const rejoin = (link: {link: string}) =>
    post('/join', {token: tokenOf(link), name: 'Back', email, password: PASSWORD});
  expect((await session(cookie)).signedIn).toBe(false);
  expect((await post('/sign-in', {email, password: PASSWORD})).status).toBe(403);
  expect((await rejoin(theirs)).status).toBe(404);
  expect((await post('/reset-password', {token: tokenOf(reset), password: NEW_PASSWORD})).status).toBe(404);
  const back = await rejoin(await owner.call(invite, {role: 'viewer'}));
  expect((await session(cookieOf(back))).identity).toMatchObject({userId, role: 'viewer'});
});

test('a password link works once, only while it is the latest and in date, and ends the old logins', async () => {
  const {owner, workspaceId} = await app.team();
  const {userId, email, cookie} = await join(workspaceId, 'editor');
  const use = (link: {link: string}, password = NEW_PASSWORD) =>
    post('/reset-password', {token: tokenOf(link), password});
  const expired = await owner.call(resetPassword, {userId});
  await app.sql`update password_resets set expires_at = now() where user_id = ${userId}`;
  expect((await use(expired)).status).toBe(404);
  const replaced = await owner.call(resetPassword, {userId});
  const latest = await owner.call(resetPassword, {userId});
  expect((await use(replaced)).status).toBe(404);
  expect((await use(latest, 'short')).status).toBe(400);

  expect((await session(cookieOf(await use(latest)))).identity.userId).toBe(userId);
  expect((await use(latest)).status).toBe(404);
  expect((await session(cookie)).signedIn).toBe(false);
  expect((await post('/sign-in', {email, password: PASSWORD})).status).toBe(401);
  expect(JSON.stringify(await app.sql`select * from events`)).not.toContain(tokenOf(latest));
});

test('a revoked invitation lets nobody in', async () => {
  const {owner} = await app.team();
  const link = await owner.call(invite, {role: 'editor'});
  const [open] = (await owner.call(listInvitations, {})).invitations;
  const revoke = {invitationId: open?.id ?? ''};
  await expect((await app.team()).owner.call(revokeInvitation, revoke)).rejects.toMatchObject({code: 'not-found'});
  await owner.call(revokeInvitation, revoke);
  const joiner = {token: tokenOf(link), name: 'Late', email: 'late@team.test', password: PASSWORD};
  expect((await post('/join', joiner)).status).toBe(404);
});

test('removal and a password reset revoke a person’s tokens for good', async () => {
  const {owner, workspaceId} = await app.team();
  const {userId, email} = await join(workspaceId, 'editor');
  const make = async () =>
    (
      await callVerb(app.services, {...owner.actor, userId, role: 'editor'}, createToken, {
        name: 'Script',
        role: 'editor',
      })
    ).token;
  const first = await make();
  expect(await identifyToken(app.sql, first)).toMatchObject({userId});
  await post('/reset-password', {token: tokenOf(await owner.call(resetPassword, {userId})), password: NEW_PASSWORD});
  expect(await identifyToken(app.sql, first)).toBeUndefined();

  const second = await make();
  await owner.call(removeMember, {userId});
  const token = tokenOf(await owner.call(invite, {role: 'editor'}));
  expect((await post('/join', {token, name: 'Back', email, password: NEW_PASSWORD})).status).toBe(200);
  expect(await identifyToken(app.sql, second)).toBeUndefined();
});

test('a removed member can come back with a new password, and a present member’s address cannot be taken', async () => {
  const {owner, workspaceId} = await app.team();
  const {userId, email} = await join(workspaceId, 'editor');
  const token = tokenOf(await owner.call(invite, {role: 'editor'}));
  const rejoin = () => post('/join', {token, name: 'Back', email, password: NEW_PASSWORD});
  expect((await rejoin()).status).toBe(409);
  await owner.call(removeMember, {userId});
  expect((await post('/join/check', {token})).status).toBe(200);
  expect((await session(cookieOf(await rejoin()))).identity).toMatchObject({workspaceId, role: 'editor'});
  expect((await post('/sign-in', {email, password: PASSWORD})).status).toBe(401);
  expect((await post('/join/check', {token})).status).toBe(404);
});
