import {join} from 'node:path';
import {serveStatic} from '@hono/node-server/serve-static';
import {Hono, type MiddlewareHandler} from 'hono';
import {bodyLimit} from 'hono/body-limit';
import {except} from 'hono/combine';
import {secureHeaders} from 'hono/secure-headers';
import type {Auth} from '../accounts/auth.ts';
import {identify} from '../accounts/identify.ts';
import {distDir} from '../paths.js';
import type {Services} from '../services.ts';
import type {AppEnv} from './context.ts';
import {errorReply, replyToError} from './errors.ts';
import {limitRequests} from './limit-requests.ts';
import {isOwnOrigin} from './origin.ts';
import {answerProgress, followProgress} from './progress.ts';

const MEGABYTE = 1024 * 1024;
const MAX_BODY_BYTES = 16 * MEGABYTE;

const pageHeaders = secureHeaders({
  referrerPolicy: 'same-origin',
  strictTransportSecurity: false,
  contentSecurityPolicy: {
    defaultSrc: ["'self'"],
    // AG Grid writes its theme into style elements, with icons as data addresses.
    styleSrc: ["'self'", "'unsafe-inline'"],
    imgSrc: ["'self'", 'data:'],
    fontSrc: ["'self'", 'data:'],
    baseUri: ["'none'"],
    formAction: ["'self'"],
    frameAncestors: ["'none'"],
  },
});

/** An upload is stored as it comes, and is held to its own limit on the way. */
const limitBody: MiddlewareHandler<AppEnv> = except(
  ['/api/uploads', '/api/v1/uploads'],
  bodyLimit({
    maxSize: MAX_BODY_BYTES,
    onError: c => errorReply(c, 'limit', `This is larger than the limit of ${MAX_BODY_BYTES / MEGABYTE} MB.`),
  }),
);

const logRequest: MiddlewareHandler<AppEnv> = async (c, next) => {
  const since = performance.now();
  await next();
  const ms = Math.round(performance.now() - since);
  // Without the query, which can hold what a person searched for.
  c.var.services.log.debug({method: c.req.method, path: c.req.path, status: c.res.status, ms}, 'answered');
};

const signedIn: MiddlewareHandler<AppEnv> = async (c, next) => {
  const identity = await identify(c.var.services, c.var.auth, c.req.raw.headers);
  if (!identity) return errorReply(c, 'signed-out', 'You are signed out. Sign in and try again.');
  const reads = c.req.method === 'GET' || c.req.method === 'HEAD';
  if (!reads && !isOwnOrigin(c.var.services.settings, c.req.header('origin'), c.req.header('host'))) {
    return errorReply(c, 'forbidden', 'This request did not come from a page of this Winnow.');
  }
  c.set('actor', {...identity, via: 'app'});
  return next();
};

export function createApp(services: Services, auth: Auth): Hono<AppEnv> {
  const app = new Hono<AppEnv>();
  app.onError(replyToError);
  app.use((c, next) => {
    c.set('services', services);
    c.set('auth', auth);
    c.header('cache-control', c.req.path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-store');
    return next();
  });
  app.use(logRequest, pageHeaders, limitBody);
  for (const feature of services.features) feature.openRoutes?.(app);

  const api = new Hono<AppEnv>().use(signedIn, limitRequests(), followProgress);
  api.get('/progress/:id', answerProgress);
  for (const feature of services.features) feature.routes?.(api);
  app.route('/api', api);
  app.all('/api/*', c => errorReply(c, 'not-found', `There is no route ${c.req.method} ${c.req.path}.`));

  const root = join(distDir, 'web');
  app.get('/assets/*', serveStatic({root}), c => c.notFound());
  app.get('*', serveStatic({root, path: 'index.html'}));
  return app;
}
