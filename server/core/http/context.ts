import type {Context, Hono} from 'hono';
import type {z} from 'zod';
import {zodSentence, zodWords} from '../../../connectors/zod-words.ts';
import {hasRole, type Role} from '../../../zero-schema/core/accounts/roles.ts';
import type {Actor} from '../../../zero-schema/core/verbs/actor.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {Auth} from '../accounts/auth.ts';
import type {Services} from '../services.ts';

export type AppEnv = {Variables: {services: Services; auth: Auth; actor: Actor}};
export type AppContext = Context<AppEnv>;

declare module '../feature.ts' {
  interface Feature {
    /** Routes that check credentials themselves, or need none. */
    openRoutes?(app: Hono<AppEnv>): void;
    /** Routes under /api for signed-in members: `c.var.actor` is set. */
    routes?(app: Hono<AppEnv>): void;
  }
}

export async function readJson(c: AppContext): Promise<unknown> {
  try {
    return await c.req.json();
  } catch (error) {
    throw error instanceof SyntaxError ? new Refusal('invalid', `The body is not JSON: ${error.message}`) : error;
  }
}

export async function readBody<Body>(c: AppContext, schema: z.ZodType<Body>): Promise<Body> {
  const parsed = schema.safeParse(await readJson(c), {error: zodWords});
  if (!parsed.success) throw new Refusal('invalid', zodSentence(parsed.error));
  return parsed.data;
}

export function requireRole(c: AppContext, least: Role): void {
  const {role} = c.var.actor;
  if (!hasRole(role, least)) throw new Refusal('forbidden', `This needs the ${least} role, and yours is ${role}.`);
}
