import type {IncomingMessage} from 'node:http';
import type {Duplex} from 'node:stream';
import type {Hono} from 'hono';
import type {Identity} from '../../zero-schema/core/accounts/roles.ts';
import type {Verb} from '../../zero-schema/core/verbs/verb.ts';
import type {FireHooks} from '../enrich/fires/hooks.ts';
import type {Reverters} from '../sheets/history/reverters.ts';
import type {AppEnv} from './http/context.ts';
import type {Task} from './jobs/task.ts';
import type {Services} from './services.ts';
import type {Handler, ServerScope} from './verbs/handler.ts';

export type Upgrade = {request: IncomingMessage; socket: Duplex; head: Buffer; identity: Identity};

/** One part of the product's server side. `features.ts` lists them. */
export type Feature = {
  handlers?: readonly Handler[];
  /** Runs before every verb, after its role and arguments have passed. It refuses by throwing. */
  guard?(scope: ServerScope, verb: Verb, args: unknown): Promise<void>;
  /** Routes that check credentials themselves, or need none. */
  openRoutes?(app: Hono<AppEnv>): void;
  /** Routes under /api for signed-in members: `c.var.actor` is set. */
  routes?(app: Hono<AppEnv>): void;
  /** WebSockets under a path prefix. The origin and the session have been checked. */
  socket?: {
    prefix: string;
    open(services: Services): Promise<{accept(upgrade: Upgrade): void; close(): Promise<void>}>;
  };
  tasks?: readonly Task[];
  fireHooks?: FireHooks;
  reverters?: Reverters;
};
