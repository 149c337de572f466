import {buffer} from 'node:stream/consumers';
import {pipeline} from 'node:stream/promises';
import {randomId} from '../../../zero-schema/core/ids.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {Sql} from '../../core/database/sql.ts';

export type UploadRef = {workspaceId: string; uploadId: string};

const noSuchUpload = (): Refusal => new Refusal('not-found', 'There is no such upload. Uploads are kept for a day.');

const SLICE_BYTES = 1024 * 1024;

/** One row in Postgres's binary COPY format: a signature, no flags, then each field after its length. */
function* binaryRow(fields: Uint8Array[]): Generator<Uint8Array> {
  const integer = (value: number, width: number): Buffer => {
    const bytes = Buffer.alloc(width);
    bytes.writeIntBE(value, 0, width);
    return bytes;
  };
  yield Buffer.concat([Buffer.from('PGCOPY\n\xFF\r\n\0', 'latin1'), Buffer.alloc(8), integer(fields.length, 2)]);
  for (const field of fields) {
    yield integer(field.length, 4);
    for (let start = 0; start < field.length; start += SLICE_BYTES) yield field.subarray(start, start + SLICE_BYTES);
  }
  yield integer(-1, 2);
}

/** Copied, because a parameter would be sent as hexadecimal text, which takes many times the file's size in memory. */
export async function storeUpload(sql: Sql, workspaceId: string, fileName: string, bytes: Uint8Array): Promise<string> {
  const id = randomId();
  const labels = [id, workspaceId, fileName.replaceAll('\0', '').slice(0, 255)].map(text => Buffer.from(text));
  await pipeline(
    binaryRow([...labels, bytes]),
    await sql`copy uploads (id, workspace_id, file_name, bytes) from stdin (format binary)`.writable(),
  );
  return id;
}

export async function getUpload(sql: Sql, upload: UploadRef): Promise<{fileName: string; bytes: Buffer}> {
  const {fileName, size} = await describeUpload(sql, upload);
  return {fileName, bytes: await buffer(uploadSlices(sql, upload, size))};
}

export async function describeUpload(
  sql: Sql,
  {workspaceId, uploadId}: UploadRef,
): Promise<{fileName: string; size: number}> {
  const [upload] = await sql<{fileName: string; size: number}[]>`
    select file_name as "fileName", length(bytes) as size
    from uploads where id = ${uploadId} and workspace_id = ${workspaceId}`;
  if (!upload) throw noSuchUpload();
  return upload;
}

export async function uploadSlice(
  sql: Sql,
  {workspaceId, uploadId}: UploadRef,
  start: number,
  length: number,
): Promise<Buffer> {
  const [upload] = await sql<{bytes: Buffer}[]>`
    select substr(bytes, ${start + 1}, ${length}) as bytes
    from uploads where id = ${uploadId} and workspace_id = ${workspaceId}`;
  if (!upload) throw noSuchUpload();
  return upload.bytes;
}

export async function* uploadSlices(sql: Sql, upload: UploadRef, size: number): AsyncGenerator<Buffer> {
  for (let start = 0; start < size; start += SLICE_BYTES) yield uploadSlice(sql, upload, start, SLICE_BYTES);
}
