import {ApplicationError, mustGetQuery, type ReadonlyJSONValue} from '@rocicorp/zero';
import {handleMutateRequest, handleQueryRequest} from '@rocicorp/zero/server';
import type {Hono} from 'hono';
import {z} from 'zod';
import type {Identity} from '../../../zero-schema/core/accounts/roles.ts';
import {isEventId} from '../../../zero-schema/core/ids.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {verbNameOf} from '../../../zero-schema/mutators.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {schema} from '../../../zero-schema/schema.ts';
import {identify} from '../accounts/identify.ts';
import {isSameSecret} from '../accounts/tokens.ts';
import {isDeadlock} from '../database/sql.ts';
import {type Tx, workOf} from '../database/transaction.ts';
import type {AppContext, AppEnv} from '../http/context.ts';
import {errorReply, INTERNAL_MESSAGE} from '../http/errors.ts';
import type {Services} from '../services.ts';
import {dispatch} from '../verbs/dispatch.ts';

const VerbCall = z.object({args: z.unknown(), eventId: z.string().refine(isEventId)});

async function mutate(services: Services, identity: Identity, tx: Tx, name: string, payload: unknown) {
  tx.retryOn(isDeadlock);
  try {
    const call = VerbCall.safeParse(payload);
    if (!call.success) throw new Refusal('invalid', 'This change has no usable id.');
    const result = await dispatch(
      workOf(services, tx),
      {...identity, via: 'app'},
      {...call.data, name: verbNameOf(name)},
    );
    // With no result, Zero has no row to store and replicate for the reply.
    return (result ?? undefined) as ReadonlyJSONValue | undefined;
  } catch (error) {
    if (error instanceof Refusal) throw new ApplicationError(error.message, {details: {code: error.code}});
    if (isDeadlock(error)) throw error;
    services.log.error({err: error, verb: name}, 'a verb failed');
    throw new ApplicationError(INTERNAL_MESSAGE, {details: {code: 'internal'}});
  }
}

/** zero-cache calls these with its own key and the cookie of the person it is acting for. */
export function zeroCallbacks(app: Hono<AppEnv>): void {
  const forCaller = (answer: (c: AppContext, identity: Identity) => Promise<unknown>) => async (c: AppContext) => {
    const {services, auth} = c.var;
    if (!isSameSecret(c.req.header('x-api-key'), services.settings.WINNOW_ZERO_KEY)) {
      return errorReply(c, 'forbidden', 'Only zero-cache may call this route.');
    }
    const identity = await identify(services, auth, c.req.raw.headers);
    if (!identity) return errorReply(c, 'signed-out', 'You are signed out.');
    return Response.json(await answer(c, identity));
  };

  app.post(
    '/api/zero/query',
    forCaller((c, ctx) =>
      handleQueryRequest({
        schema,
        request: c.req.raw,
        userID: ctx.userId,
        handler: (name, args) => mustGetQuery(queries, name).fn({args, ctx}),
      }),
    ),
  );

  app.post(
    '/api/zero/mutate',
    forCaller((c, identity) =>
      handleMutateRequest({
        dbProvider: c.var.services.db,
        request: c.req.raw,
        userID: identity.userId,
        logLevel: 'error',
        logSink: {
          log: (_level, context, ...words) =>
            c.var.services.log.error({context, words: words.map(String)}, 'Zero failed'),
        },
        handler: transact => transact((tx, name, payload) => mutate(c.var.services, identity, tx, name, payload)),
      }),
    ),
  );
}
