import type {Hono, MiddlewareHandler} from 'hono';
import {RateLimiterMemory} from 'rate-limiter-flexible';
import {z} from 'zod';
import type {Provisions} from '../../../zero-schema/core/accounts/session.ts';
import {MIN_PASSWORD_LENGTH, type Session} from '../../../zero-schema/core/accounts/session.ts';
import {type AppContext, type AppEnv, readBody} from '../http/context.ts';
import {errorReply} from '../http/errors.ts';
import {isOwnOrigin} from '../http/origin.ts';
import {secondsToWait} from '../http/rate-limit.ts';
import type {Environment} from '../settings.ts';
import {findIdentity} from './identify.ts';
import {checkLink, join} from './join.ts';
import {redeemReset} from './password-reset.ts';
import {needsOwner} from './workspaces.ts';

const Email = z.string().trim().toLowerCase().pipe(z.email('That is not an e-mail address.').max(254));

const NewPassword = z
  .string()
  .min(MIN_PASSWORD_LENGTH, `The password needs at least ${MIN_PASSWORD_LENGTH} characters.`)
  .max(128, 'The password can have at most 128 characters.');

const Credentials = z.object({email: Email, password: z.string().max(128, 'That password is too long.')});

const Token = z.string().min(1, 'This link is incomplete. Copy the whole of it.');

const Reset = z.object({token: Token, password: NewPassword});

const Joiner = z.object({
  token: Token,
  name: z
    .string()
    .trim()
    .regex(/^\P{Cc}{1,80}$/u, 'Give your name, in at most 80 characters.'),
  email: Email,
  password: NewPassword,
});

const fromOwnPage: MiddlewareHandler<AppEnv> = async (c, next) =>
  isOwnOrigin(c.var.services.settings, c.req.header('origin'), c.req.header('host'))
    ? next()
    : errorReply(c, 'forbidden', 'This request did not come from a page of this Winnow.');

function passCookies(c: AppContext, headers: Headers): void {
  for (const cookie of headers.getSetCookie()) c.header('set-cookie', cookie, {append: true});
}

async function signIn(c: AppContext, body: z.infer<typeof Credentials>): Promise<Response> {
  const reply = await c.var.auth.api.signInEmail({body, asResponse: true});
  if (reply.status >= 500) throw new Error(`Sign-in failed with status ${reply.status}.`);
  if (!reply.ok) return errorReply(c, 'signed-out', 'The e-mail address or the password is wrong.');
  const {user} = (await reply.json()) as {user: {id: string}};
  if (!(await findIdentity(c.var.services.sql, user.id))) {
    return errorReply(c, 'forbidden', 'You are no longer a member of this workspace. Ask an owner for an invitation.');
  }
  passCookies(c, reply.headers);
  return c.json({});
}

async function readSession(c: AppContext): Promise<Session> {
  const {auth, services} = c.var;
  const {response: session, headers} = await auth.api.getSession({headers: c.req.raw.headers, returnHeaders: true});
  passCookies(c, headers);
  const identity = session && (await findIdentity(services.sql, session.user.id));
  if (!identity) {
    // A browser says who last used it, so that it can clear what it holds for somebody who has been removed.
    const [removed] = await services.sql`
      select true from members where id = ${c.req.query('was')?.match(/^[\w-]+$/)?.[0] ?? ''} and removed_at is not null`;
    return {signedIn: false, needsOwner: await needsOwner(services.sql), ...(removed && {wasRemoved: true})};
  }
  const {name, email} = session.user;
  const provided = services.features.flatMap(feature => feature.provisions?.(services.settings.env) ?? []);
  const provisions: Provisions = Object.assign({keys: [], addresses: [], sample: []}, ...provided);
  return {signedIn: true, identity, name, email, provisions};
}

declare module '../feature.ts' {
  interface Feature {
    /** What the server's environment supplies, which a browser learns with its session. */
    provisions?(env: Environment): Provisions;
  }
}

export function accountRoutes(app: Hono<AppEnv>): void {
  const tries = new RateLimiterMemory({points: 10, duration: 300});
  const tooMany = (c: AppContext, seconds: number): Response => {
    c.header('retry-after', String(seconds));
    return errorReply(c, 'too-many', `Too many tries for this e-mail address. Wait ${Math.ceil(seconds / 60)} min.`);
  };

  app.get('/api/health', async c => c.json({ok: true, needsOwner: await needsOwner(c.var.services.sql)}));
  app.get('/api/session', async c => c.json(await readSession(c)));

  app.post('/api/sign-in', fromOwnPage, async c => {
    const credentials = await readBody(c, Credentials);
    const wait = await secondsToWait(tries, credentials.email);
    if (wait) return tooMany(c, wait);
    const reply = await signIn(c, credentials);
    if (reply.ok) await tries.delete(credentials.email);
    return reply;
  });

  app.post('/api/join/check', fromOwnPage, async c => {
    await checkLink(c.var.services, (await readBody(c, z.object({token: Token}))).token);
    return c.json({});
  });

  app.post('/api/join', fromOwnPage, async c => {
    const joiner = await readBody(c, Joiner);
    const wait = await secondsToWait(tries, joiner.email);
    if (wait) return tooMany(c, wait);
    await join(c.var.services, c.var.auth, joiner);
    return signIn(c, {email: joiner.email, password: joiner.password});
  });

  app.post('/api/reset-password', fromOwnPage, async c => {
    const {token, password} = await readBody(c, Reset);
    const email = await redeemReset(c.var.services, token, password);
    await tries.delete(email);
    return signIn(c, {email, password});
  });

  app.post('/api/sign-out', fromOwnPage, async c => {
    passCookies(c, (await c.var.auth.api.signOut({headers: c.req.raw.headers, asResponse: true})).headers);
    return c.json({});
  });
}
