import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {Layout} from '../../../zero-schema/enrich/registers/register.ts';
import type {Sql} from '../../core/database/sql.ts';
import type {Feature} from '../../core/feature.ts';
import {type Attempt, defineTask, enqueue} from '../../core/jobs/task.ts';
import {fileBytes, getFile} from './files.ts';
import {streamTable} from './stream-table.ts';
import {writeEdition} from './write-edition.ts';

type Loading = {
  id: string;
  workspaceId: string;
  registerId: string;
  fileIds: string[];
  layout: Layout & {encoding?: string};
};

const PROGRESS_MS = 400;
const ROWS_A_DELETE = 50_000;

class Stopped extends Error {}

/** In short transactions, since zero-cache must read past each before anybody's edit. */
async function clearRows(sql: Sql, editionId: string): Promise<void> {
  for (const table of ['register_rows', 'register_terms']) {
    for (let count = ROWS_A_DELETE; count === ROWS_A_DELETE; ) {
      ({count} = await sql`
        delete from ${sql(table)} where ctid = any(array(
          select ctid from ${sql(table)} where edition_id = ${editionId} limit ${ROWS_A_DELETE}))`);
    }
  }
}

/** A register's jobs run in turn, so an edition is never cleared while it loads or is being compared. */
export const queueOf = (registerId: string): string => `register ${registerId}`;

export const clearRetired = defineTask<{registerId: string}>({
  name: 'clear-register-editions',
  async run({registerId}, {services: {sql}}) {
    const retired = await sql<{id: string}[]>`
      select id from register_editions where register_id = ${registerId} and status = 'retired'`;
    for (const {id} of retired) {
      await clearRows(sql, id);
      await sql`delete from register_editions where id = ${id}`;
    }
  },
});

async function load(edition: Loading, {services: {sql}, signal}: Attempt): Promise<void> {
  const {columns} = edition.layout;
  const files = await Promise.all(edition.fileIds.map(id => getFile(sql, edition.workspaceId, id)));
  const total = files.reduce((sum, {size}) => sum + size, 0);
  let [read, reportedAt] = [0, 0];

  async function* counted(bytes: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    for await (const part of bytes) {
      yield part;
      read += part.length;
    }
  }
  async function* batches(): AsyncGenerator<string[][]> {
    for (const file of files) {
      try {
        const table = await streamTable(counted(fileBytes(sql, file)), edition.layout.encoding);
        if (table.columns.join('\n') !== columns.join('\n'))
          throw new Refusal('invalid', `Its headers are not those of ${files[0]?.name}.`);
        yield* table.batches;
      } catch (error) {
        throw error instanceof Refusal ? new Refusal(error.code, `${file.name}: ${error.message}`) : error;
      }
    }
  }

  await writeEdition(sql, edition, batches(), async ({rowCount}) => {
    signal.throwIfAborted();
    if (Date.now() - reportedAt < PROGRESS_MS) return;
    reportedAt = Date.now();
    const {count} = await sql`
      update register_editions set row_count = ${rowCount}, percent = ${Math.min(99, Math.floor((100 * read) / total))}
      where id = ${edition.id} and status = 'loading'`;
    if (count === 0) throw new Stopped();
  });
}

export type Replacement = {workspaceId: string; registerId: string; oldId: string; newId: string};

declare module '../../core/feature.ts' {
  interface Feature {
    /** Runs in the transaction that replaces an edition. The old one lasts for jobs in the register's queue. */
    editionReplaced?(sql: Sql, replacement: Replacement): Promise<void>;
  }
}

async function takeIntoUse(
  sql: Sql,
  {id, workspaceId, registerId, fileIds}: Loading,
  features: readonly Feature[],
): Promise<void> {
  const [old] = await sql<
    {id: string | null}[]
  >`select edition_id as id from registers where id = ${registerId} for update`;
  const {count} = await sql`update register_editions set status = 'ready' where id = ${id} and status = 'loading'`;
  if (count === 0) return;
  await sql`update register_editions set status = 'retired' where register_id = ${registerId} and id <> ${id}`;
  await sql`update registers set edition_id = ${id} where id = ${registerId}`;
  await sql`delete from register_file_parts where file_id = any(${fileIds}::text[])`;
  if (!old?.id) return;
  for (const feature of features)
    await feature.editionReplaced?.(sql, {workspaceId, registerId, oldId: old.id, newId: id});
  // A fire that began just before may still be reading the old edition.
  await enqueue(sql, clearRetired, {registerId}, {queue: queueOf(registerId), runAt: Date.now() + 60_000});
}

export const loadEdition = defineTask<{editionId: string}>({
  name: 'load-register',
  attempts: 3,
  insists: true,
  async run({editionId}, attempt) {
    const {sql, log, features} = attempt.services;
    const [edition] = await sql<Loading[]>`
      select id, workspace_id as "workspaceId", register_id as "registerId", file_ids as "fileIds", layout
      from register_editions where id = ${editionId} and status = 'loading'`;
    if (!edition) return;
    try {
      await clearRows(sql, editionId);
      await load(edition, attempt);
      await sql.begin(tx => takeIntoUse(tx, edition, features));
    } catch (err) {
      if (err instanceof Stopped) return;
      if (attempt.signal.aborted || !(err instanceof Refusal || attempt.isLast)) throw err;
      if (!(err instanceof Refusal)) log.error({err, editionId}, 'a register could not be loaded');
      const error = err instanceof Refusal ? err.message : "Winnow could not load it. The worker's log has the cause.";
      await sql`update register_editions set status = 'failed', error = ${error} where id = ${editionId} and status = 'loading'`;
      await clearRows(sql, editionId);
    }
  },
});
