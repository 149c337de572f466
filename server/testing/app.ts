import {stringify} from 'csv-stringify/sync';
import postgres from 'postgres';
import {afterAll, inject} from 'vitest';
import type {Role} from '../../zero-schema/core/accounts/roles.ts';
import {randomId} from '../../zero-schema/core/ids.ts';
import {MAX_COLUMNS} from '../../zero-schema/core/limits.ts';
import type {Actor} from '../../zero-schema/core/verbs/actor.ts';
import type {ArgsOf, Verb} from '../../zero-schema/core/verbs/verb.ts';
import {startFire} from '../../zero-schema/enrich/fires/verbs.ts';
import {attachPack} from '../../zero-schema/enrich/packs/attach.ts';
import {NEWS_PAGE} from '../../zero-schema/enrich/packs/news-page.ts';
import {zql} from '../../zero-schema/schema.ts';
import {createSample, importSheet} from '../../zero-schema/sheets/import/verbs.ts';
import {isLive} from '../../zero-schema/sheets/targets/cell-status.ts';
import {createWorkspace} from '../core/accounts/workspaces.ts';
import {migrate} from '../core/database/migrations.ts';
import {inTransaction} from '../core/database/transaction.ts';
import {startWorker} from '../core/jobs/start-worker.ts';
import {openServices, type Services} from '../core/services.ts';
import {callVerb, scopeFor} from '../core/verbs/dispatch.ts';
import {FEATURES} from '../features.ts';
import {awaitImport} from '../sheets/import/await-import.ts';
import {storeUpload} from '../sheets/import/uploads.ts';
import {secret, testSettings} from './settings.ts';
import {until} from './until.ts';

export {until};

async function copyDatabase(template: string) {
  const url = new URL(inject('postgresUrl'));
  // Postgres copies no database that somebody is connected to.
  const admin = postgres(url.href, {database: 'postgres'});
  url.pathname = `/test_${secret().slice(0, 12)}`;
  await admin`create database ${admin(url.pathname.slice(1))} template ${admin(template)}`;
  await admin.end();
  return url.href;
}

/** A new, empty database on the tests' Postgres. */
export const createDatabase = () => copyDatabase('template0');

/** A new database that has had every migration. */
export const createMigratedDatabase = () => copyDatabase('winnow');

/** Winnow's services and worker on a database of their own, for one test file. Call it at the file's top level. */
export async function startApp(env: Record<string, string> = {}) {
  const DATABASE_URL = env.DATABASE_URL ?? (await createMigratedDatabase());
  if (env.DATABASE_URL) await migrate(DATABASE_URL);
  const settings = testSettings({...env, DATABASE_URL});
  const services = await openServices(settings, FEATURES);
  const worker = await startWorker(services);
  afterAll(() => worker.stop().then(services.close));
  return {services, sql: services.sql, db: services.db, team: () => createTeam(services)};
}

export type Person = Awaited<ReturnType<typeof addMember>>;

export async function addMember(services: Services, workspaceId: string, role: Role) {
  const {sql} = services;
  const userId = randomId();
  const email = `${userId.toLowerCase()}@team.test`;
  await sql`insert into auth_users (id, name, email, "emailVerified") values (${userId}, ${role}, ${email}, false)`;
  await sql`
    insert into members (id, workspace_id, name, email, role) values (${userId}, ${workspaceId}, ${role}, ${email}, ${role})`;
  const actor: Actor = {userId, workspaceId, role, via: 'app'};
  return {userId, actor, call: <V extends Verb>(verb: V, args: ArgsOf<V>) => callVerb(services, actor, verb, args)};
}

/** A workspace with one member in each role. */
async function createTeam(services: Services) {
  const {sql, db} = services;
  const workspaceId = await createWorkspace(sql, 'Test');
  const owner = await addMember(services, workspaceId, 'owner');

  async function open({sheetId}: {sheetId: string}) {
    await awaitImport(sql, sheetId);
    const columns = await db.run(zql.columns.where('sheetId', sheetId).orderBy('position', 'asc'));
    const records = await db.run(zql.records.where('sheetId', sheetId).orderBy('position', 'asc'));
    const columnId = (name: string) => columns.find(column => column.name === name)?.id ?? `no column ${name}`;
    const record = (id: string) => db.run(zql.records.where('id', id).one());
    return {
      sheetId,
      columnId,
      record,
      recordIds: records.map(({id}) => id),
      /** The id of the record whose first cell starts with this text. */
      idOf: (name: string) =>
        records.find(({cells}) => cells[columns[0]?.id ?? '']?.startsWith(name))?.id ?? `no ${name}`,
      text: async (recordId: string, column: string) => (await record(recordId))?.cells[columnId(column)] ?? '',
    };
  }

  const finished = (fireId: string) =>
    until(async () => {
      const fire = await db.run(zql.fires.where('id', fireId).related('receipt').one());
      return isLive(fire?.status) ? undefined : fire;
    });

  return {
    workspaceId,
    owner,
    editor: await addMember(services, workspaceId, 'editor'),
    viewer: await addMember(services, workspaceId, 'viewer'),
    finished,
    sample: async () => open(await owner.call(createSample, {})),
    /** The first row holds the headers. The sheet gets a News page column, as the sample has. */
    async importRows(rows: string[][]) {
      const uploadId = await storeUpload(sql, workspaceId, 'list.csv', Buffer.from(stringify(rows, {bom: true})));
      const {sheetId} = await owner.call(importSheet, {
        uploadId,
        name: 'List',
        options: {headerRow: 1, separator: ','},
      });
      if (rows[0].length < MAX_COLUMNS)
        await inTransaction(services, work => attachPack(scopeFor(work, owner.actor), sheetId, NEWS_PAGE));
      return open({sheetId});
    },
    /** Fires, waits for the end, and gives the fire with its items, best first. */
    async fire(recordId: string, stepId = 'site', packKey = 'news-page') {
      const fire = await finished((await owner.call(startFire, {recordId, packKey, stepId})).fireId);
      const [seen] = await sql`select item_ids from sightings where fire_id = ${fire.id}`;
      return {
        ...fire,
        items: await db.run(zql.items.where('id', 'IN', seen?.item_ids ?? []).orderBy('confidence', 'desc')),
      };
    },
  };
}
