import {randomId} from '../../zero-schema/ids.ts';
import type {ReadOptions, TableReading} from '../../zero-schema/tables/reading.ts';
import {Refusal} from '../../zero-schema/verbs/refusal.ts';
import type {Sql} from '../database/sql.ts';
import {readTable} from '../tables/read-table.ts';
import {TableError} from '../tables/table-error.ts';

export type Table = TableReading & {rows: string[][]};
export type UploadRef = {workspaceId: string; uploadId: string};

export async function storeUpload(sql: Sql, workspaceId: string, fileName: string, bytes: Uint8Array): Promise<string> {
  const id = randomId();
  await sql`
    insert into uploads (id, workspace_id, file_name, bytes)
    values (${id}, ${workspaceId}, ${fileName.replaceAll('\0', '').slice(0, 255).toWellFormed()}, ${bytes})`;
  return id;
}

export async function getUpload(
  sql: Sql,
  {workspaceId, uploadId}: UploadRef,
): Promise<{fileName: string; bytes: Buffer}> {
  const [upload] = await sql<{fileName: string; bytes: Buffer}[]>`
    select file_name as "fileName", bytes from uploads where id = ${uploadId} and workspace_id = ${workspaceId}`;
  if (!upload) throw new Refusal('not-found', 'There is no such upload. Uploads are kept for a day.');
  return upload;
}

export async function readUpload(sql: Sql, upload: UploadRef, options: ReadOptions): Promise<Table> {
  const {bytes} = await getUpload(sql, upload);
  try {
    return await readTable(bytes, options);
  } catch (error) {
    throw error instanceof TableError ? new Refusal('invalid', error.message) : error;
  }
}
