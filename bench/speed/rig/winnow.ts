import {join} from 'node:path';
import postgres from 'postgres';
import {createInvitation, createWorkspace} from '../../../server/core/accounts/workspaces.ts';
import {migrate} from '../../../server/core/database/migrations.ts';
import type {Running} from '../../../server/ops/launcher/data-folder.ts';
import {freePort} from '../../../server/ops/launcher/ports.ts';
import {launch} from '../../../server/ops/launcher/testing/launch.ts';
import type {Identity} from '../../../zero-schema/core/accounts/roles.ts';
import {randomId} from '../../../zero-schema/core/ids.ts';
import type {ArgsOf, ResultOf, Verb} from '../../../zero-schema/core/verbs/verb.ts';
import {HOSTS_ENV} from '../hosts.ts';
import type {Table} from './data.ts';
import {seedSheet} from './seed.ts';

/** A signed-in owner of the workspace. */
export type Member = {
  identity: Identity;
  cookie: string;
  /** A request under /api, which must succeed. */
  request(path: string, init?: RequestInit): Promise<Response>;
  call<V extends Verb>(verb: V, args: ArgsOf<V>): Promise<ResultOf<V>>;
};

export type Winnow = Running & {sql: postgres.Sql; workspaceId: string; join(): Promise<Member>; stop(): Promise<void>};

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

/** The production build, as `winnow start` runs it, on a database that holds the table. */
export async function startWinnow(dataDir: string, databaseUrl: string, table: Table): Promise<Winnow> {
  await migrate(databaseUrl);
  const sql = postgres(databaseUrl, {max: 3, onnotice: () => {}});
  const workspaceId = await createWorkspace(sql, 'Benchmark');
  await seedSheet(sql, workspaceId, table);
  const launched = launch({
    ...HOSTS_ENV,
    WINNOW_DATA_DIR: join(dataDir, 'winnow'),
    DATABASE_URL: databaseUrl,
    PORT: String(await freePort()),
  });
  const running = await launched.ready();
  return {
    ...running,
    sql,
    workspaceId,
    async join() {
      const invitee = {workspaceId, role: 'owner', createdBy: null} as const;
      return joinBy((await createInvitation(sql, {publicUrl: running.url}, invitee)).link);
    },
    async stop() {
      await launched.stop();
      await sql.end();
    },
  };
}
