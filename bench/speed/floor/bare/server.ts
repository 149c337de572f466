import {serve} from '@hono/node-server';
import {serveStatic} from '@hono/node-server/serve-static';
import {mustGetMutator, mustGetQuery} from '@rocicorp/zero';
import {handleMutateRequest, handleQueryRequest} from '@rocicorp/zero/server';
import {zeroPostgresJS} from '@rocicorp/zero/server/adapters/postgresjs';
import {Hono} from 'hono';
import {LOOPBACK} from '../../../../server/ops/launcher/ports.ts';
import {mutators, queries, schema} from './schema.ts';

// The least that Zero needs of a server: no login, no checks, no history.
const [databaseUrl = '', port, root] = process.argv.slice(2);
const dbProvider = zeroPostgresJS(schema, databaseUrl);
const userID = 'floor';

const app = new Hono()
  .post('/query', async c =>
    Response.json(
      await handleQueryRequest({
        schema,
        userID,
        request: c.req.raw,
        handler: (name, args) => mustGetQuery(queries, name).fn({args, ctx: undefined}),
      }),
    ),
  )
  .post('/mutate', async c =>
    Response.json(
      await handleMutateRequest({
        dbProvider,
        userID,
        request: c.req.raw,
        logLevel: 'error',
        handler: transact =>
          transact((tx, name, args) => mustGetMutator(mutators, name).fn({tx, args, ctx: undefined})),
      }),
    ),
  )
  .get('/assets/*', (c, next) => {
    c.header('cache-control', 'max-age=31536000, immutable');
    return next();
  })
  .get('*', serveStatic({root}));

serve({fetch: app.fetch, hostname: LOOPBACK, port: Number(port)});
