import type {PublishedFile} from '../../../zero-schema/automation/workflow/workflow.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {zql} from '../../../zero-schema/schema.ts';
import type {Sql} from '../../core/database/sql.ts';
import type {Feature} from '../../core/feature.ts';
import {download} from '../../core/http/download.ts';
import {exportSheet} from '../../sheets/export/export-sheet.ts';
import type {Outline} from './look.ts';
import type {Turn} from './turn.ts';

const PART_BYTES = 2 ** 20;

async function storeParts(sql: Sql, id: string, chunks: AsyncIterable<string | Uint8Array>): Promise<number> {
  let [bytes, position] = [0, 0];
  // Each is stored before the next is asked for, since an export marks its rows as written when it ends.
  for await (const chunk of chunks) {
    const buffer = Buffer.from(chunk);
    for (let at = 0; at < buffer.length; at += PART_BYTES)
      await sql`insert into published_parts values (${id}, ${position++}, ${buffer.subarray(at, at + PART_BYTES)})`;
    bytes += buffer.length;
  }
  return bytes;
}

/** Keeps the chosen saved export in the database, where every server can hand it out. */
export async function publish({services, actor, pass}: Turn, {sheet, workflow}: Outline): Promise<string> {
  const {db, sql} = services;
  const name = workflow.settings.publish;
  if (!name) return '';
  const saved = await db.run(
    zql.exportProfiles.where('sheetId', sheet.id).where('name', name).where('archivedAt', 'IS', null).one(),
  );
  if (!saved) throw new Refusal('not-found', `There is no saved export called “${name}” to publish.`);
  const done = `Published “${name}”.`;
  await sql`delete from published_files where sheet_id = ${sheet.id} and bytes is null`;
  if ((await sql`select from published_files where id = ${pass.id}`).length > 0) return done;
  const {definition} = saved;
  const {fileName, contentType, chunks} = await exportSheet(services, actor, sheet.id, {
    ...definition,
    profileId: saved.id,
  });
  const isChanges = Boolean(definition.changedOnly || definition.changedCells);
  await sql`
    insert into published_files (id, workspace_id, sheet_id, file_name, content_type, is_changes)
    values (${pass.id}, ${sheet.workspaceId}, ${sheet.id}, ${fileName}, ${contentType}, ${isChanges})`;
  const bytes = await storeParts(sql, pass.id, chunks);
  await sql`update published_files set bytes = ${bytes} where id = ${pass.id}`;
  // A file of changes is not replaced by the next, since it may not have been collected. One whole file more is kept
  // for a download that is under way.
  await sql`
    delete from published_files where sheet_id = ${sheet.id} and case when is_changes
      then created_at < now() - interval '90 days'
      else id not in (
        select id from published_files where sheet_id = ${sheet.id} and not is_changes order by created_at desc limit 2)
      end`;
  return done;
}

/** Newest first. */
export async function listPublished(sql: Sql, workspaceId: string, sheetId: string): Promise<PublishedFile[]> {
  return [
    ...(await sql<PublishedFile[]>`
      select id, file_name as "fileName", content_type as "contentType", is_changes as "isChanges", bytes,
        round(extract(epoch from created_at) * 1000)::float8 as "createdAt"
      from published_files where workspace_id = ${workspaceId} and sheet_id = ${sheetId} and bytes is not null
      order by created_at desc`),
  ];
}

async function* partsOf(sql: Sql, {id, bytes}: PublishedFile): AsyncGenerator<Uint8Array> {
  for (let [sent, position] = [0, 0]; sent < bytes; position++) {
    const [part] = await sql<{body: Buffer}[]>`
      select body from published_parts where file_id = ${id} and position = ${position}`;
    if (!part) throw new Error('The published file was replaced while it was being sent.');
    sent += part.body.length;
    yield part.body;
  }
}

export const publishedRoutes: NonNullable<Feature['routes']> = app => {
  app.get('/sheets/:sheetId/published/:fileId', async c => {
    const {sql} = c.var.services;
    const {sheetId, fileId} = c.req.param();
    const files = await listPublished(sql, c.var.actor.workspaceId, sheetId);
    const file = files.find(({id}) => fileId === 'latest' || id === fileId);
    if (!file) throw new Refusal('not-found', 'This sheet’s workflow has published no such file.');
    return download(file.fileName, file.contentType, partsOf(sql, file));
  });
};
