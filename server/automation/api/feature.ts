import {Hono, type MiddlewareHandler} from 'hono';
import {hasRole} from '../../../zero-schema/core/accounts/roles.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {hashToken} from '../../core/accounts/tokens.ts';
import type {Feature} from '../../core/feature.ts';
import {type AppContext, type AppEnv, readJson} from '../../core/http/context.ts';
import {errorReply} from '../../core/http/errors.ts';
import {limitRequests} from '../../core/http/limit-requests.ts';
import {followProgress} from '../../core/http/progress.ts';
import {answerVerb} from '../../core/verbs/feature.ts';
import {fires} from '../../enrich/fires/feature.ts';
import {registers} from '../../enrich/registers/feature.ts';
import {digests} from '../../review/digests/feature.ts';
import {organisation} from '../../review/organisation/feature.ts';
import {exporting} from '../../sheets/export/feature.ts';
import {importing} from '../../sheets/import/feature.ts';
import {publishedRoutes} from '../workflow/published.ts';
import {describeVerbs} from './describe-verbs.ts';
import {openApiDocument} from './openapi.ts';
import {READ_ROUTES} from './read-routes.ts';
import {readHandlers} from './reads.ts';
import {identifyToken, tokenHandlers} from './tokens.ts';

const withToken: MiddlewareHandler<AppEnv> = async (c, next) => {
  const token = /^Bearer +(\S+)$/i.exec(c.req.header('authorization') ?? '')?.[1];
  const identity = token && (await identifyToken(c.var.services.sql, token));
  if (!identity) {
    const why = token
      ? 'This token is unknown or has been revoked.'
      : 'Send an API token as "Authorization: Bearer …".';
    return errorReply(c, 'signed-out', why);
  }
  c.set('actor', {...identity, via: c.req.header('winnow-client') === 'mcp' ? 'mcp' : 'rest'});
  return next();
};

function argsInAddress(c: AppContext): object {
  const {limit, filter, ...rest} = c.req.query();
  try {
    return {
      ...rest,
      limit: limit === undefined ? undefined : Number(limit),
      filter: filter && JSON.parse(filter),
      ...c.req.param(),
    };
  } catch {
    throw new Refusal('invalid', 'filter: is not JSON.');
  }
}

function restRoutes(): Hono<AppEnv> {
  const v1 = new Hono<AppEnv>();
  v1.get('/openapi.json', c => c.json(openApiDocument(c.var.services.settings.publicUrl)));
  v1.use(withToken, limitRequests(), followProgress);
  v1.get('/verbs', c => Response.json({result: describeVerbs().filter(verb => hasRole(c.var.actor.role, verb.role))}));
  v1.post('/verbs/:name', async c => {
    const key = c.req.header('idempotency-key');
    // A key is its caller's own: somebody else's use of the same one is another call.
    const eventId = key ? hashToken(`${c.var.actor.userId} ${key}`).slice(0, 24) : undefined;
    return answerVerb(c, {name: c.req.param('name'), args: await readJson(c), eventId});
  });
  for (const [path, {name}] of Object.entries(READ_ROUTES))
    v1.get(path, c => answerVerb(c, {name, args: argsInAddress(c)}));
  for (const feature of [importing, registers, exporting, fires, organisation, digests]) feature.routes?.(v1);
  publishedRoutes(v1);
  return v1.all('*', c => errorReply(c, 'not-found', `There is no route ${c.req.method} ${c.req.path}.`));
}

export const api: Feature = {
  accessEnded: (sql, userId) =>
    sql`update api_tokens set revoked_at = now() where user_id = ${userId} and revoked_at is null`,
  handlers: [...readHandlers, ...tokenHandlers],
  openRoutes: app => void app.route('/api/v1', restRoutes()),
};
