import {join} from 'node:path';
import type postgres from 'postgres';
import {createInvitation} from '../../../server/core/accounts/workspaces.ts';
import type {Running} from '../../../server/ops/launcher/data-folder.ts';
import {freePort} from '../../../server/ops/launcher/ports.ts';
import {launch} from '../../../server/ops/launcher/testing/launch.ts';
import type {Identity} from '../../../zero-schema/core/accounts/roles.ts';
import {randomId} from '../../../zero-schema/core/ids.ts';
import type {ArgsOf, ResultOf, Verb} from '../../../zero-schema/core/verbs/verb.ts';
import {HOSTS_ENV} from '../hosts.ts';
import type {Database} from './database.ts';

/** A signed-in owner of the workspace. */
export type Member = {
  identity: Identity;
  cookie: string;
  /** A request under /api, which must succeed. */
  request(path: string, init?: RequestInit): Promise<Response>;
  call<V extends Verb>(verb: V, args: ArgsOf<V>): Promise<ResultOf<V>>;
};

export type Winnow = Running & {sql: postgres.Sql; join(): Promise<Member>};

async function joinBy(link: string): Promise<Member> {
  const {origin, hash} = new URL(link);
  let cookie = '';
  async function request(path: string, init: RequestInit = {}): Promise<Response> {
    const reply = await fetch(`${origin}/api${path}`, {...init, headers: {origin, cookie, ...init.headers}});
    if (!reply.ok) throw new Error(`${path} answered ${reply.status}: ${await reply.text()}`);
    return reply;
  }
  const post = (path: string, body: unknown): Promise<Response> =>
    request(path, {method: 'POST', headers: {'content-type': 'application/json'}, body: JSON.stringify(body)});
  const name = randomId(6).toLowerCase();
  const joined = await post('/join', {token: hash.slice(1), name, email: `${name}@team.test`, password: randomId(24)});
  cookie = joined.headers
    .getSetCookie()
    .map(line => line.split(';')[0])
    .join('; ');
  const {identity} = await (await request('/session')).json();
  return {
    identity,
    cookie,
    request,
    call: async (verb, args) => (await (await post(`/verbs/${verb.name}`, args)).json()).result,
  };
}

/** The production build, as `winnow start` runs it, on a database that holds the sheet. */
export async function startWinnow(
  undo: AsyncDisposableStack,
  dataDir: string,
  {url, sql, workspaceId}: Database,
): Promise<Winnow> {
  const launched = launch({
    ...HOSTS_ENV,
    WINNOW_DATA_DIR: join(dataDir, 'winnow'),
    DATABASE_URL: url,
    PORT: String(await freePort()),
  });
  const stop = (): Promise<unknown> => launched.stop();
  process.once('exit', stop);
  undo.defer(async () => void (await stop()));
  const running = await launched.ready();
  return {
    ...running,
    sql,
    async join() {
      const invitee = {workspaceId, role: 'owner', createdBy: null} as const;
      return joinBy((await createInvitation(sql, {publicUrl: running.url}, invitee)).link);
    },
  };
}
