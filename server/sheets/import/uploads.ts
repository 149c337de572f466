import {randomId} from '../../../zero-schema/core/ids.ts';
import {MAX_UPLOAD_BYTES, MAX_WHOLE_FILE_BYTES} from '../../../zero-schema/core/limits.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {Sql} from '../../core/database/sql.ts';
import {megabytes} from '../tables/phrases.ts';
import {type Bytes, fileInParts, firstBytes} from '../tables/table-file.ts';

export type UploadRef = {workspaceId: string; uploadId: string};
export type Upload = {fileName: string; size: number; rowsRead: number};

const STORED_PART_BYTES = 1024 * 1024;

const noSuchUpload = (): Refusal => new Refusal('not-found', 'There is no such upload. Uploads are kept for a day.');

export function checkSize(size: number): void {
  if (size > MAX_UPLOAD_BYTES)
    throw new Refusal('limit', `This is larger than the limit of ${megabytes(MAX_UPLOAD_BYTES)}.`);
}

async function* storedParts(bytes: Bytes): AsyncGenerator<Buffer> {
  let [held, size]: [Uint8Array[], number] = [[], 0];
  for await (const some of bytes) {
    held.push(some);
    size += some.length;
    if (size < STORED_PART_BYTES) continue;
    let rest = Buffer.concat(held);
    for (; rest.length >= STORED_PART_BYTES; rest = rest.subarray(STORED_PART_BYTES))
      yield rest.subarray(0, STORED_PART_BYTES);
    [held, size] = [[rest], rest.length];
  }
  if (size > 0) yield Buffer.concat(held);
}

/** Adds to an upload that has `start` bytes so far, and gives its new size. */
export async function extendUpload(sql: Sql, upload: UploadRef, start: number, bytes: Bytes): Promise<number> {
  let size = start;
  for await (const part of storedParts(bytes)) {
    checkSize(size + part.length);
    const {count} = await sql`
      with grown as (
        update uploads set size = size + ${part.length}
        where id = ${upload.uploadId} and workspace_id = ${upload.workspaceId} and size = ${size} returning id
      ) insert into upload_parts select id, ${size}, ${part} from grown`;
    if (count === 0)
      throw new Refusal('conflict', `The next part must have start=${(await describeUpload(sql, upload)).size}.`);
    size += part.length;
  }
  return size;
}

/** Keeps nothing of a file that is too large or breaks off. */
export async function storeUpload(
  sql: Sql,
  workspaceId: string,
  fileName: string,
  bytes: Uint8Array | Bytes,
): Promise<string> {
  const uploadId = randomId();
  const name = fileName.replaceAll('\0', '').slice(0, 255).toWellFormed();
  await sql`insert into uploads (id, workspace_id, file_name) values (${uploadId}, ${workspaceId}, ${name})`;
  try {
    await extendUpload(sql, {workspaceId, uploadId}, 0, bytes instanceof Uint8Array ? [bytes] : bytes);
  } catch (error) {
    await sql`delete from uploads where id = ${uploadId}`;
    throw error;
  }
  return uploadId;
}

export async function describeUpload(sql: Sql, {workspaceId, uploadId}: UploadRef): Promise<Upload> {
  const [upload] = await sql<Upload[]>`
    select file_name as "fileName", size, rows_read as "rowsRead"
    from uploads where id = ${uploadId} and workspace_id = ${workspaceId}`;
  if (!upload) throw noSuchUpload();
  return upload;
}

/** Of an upload that `describeUpload` has found. `start` is 0, or where the part before ended. */
export async function uploadPart(
  sql: Sql,
  {uploadId}: UploadRef,
  start: number,
  length = STORED_PART_BYTES,
): Promise<Buffer> {
  const [part] = await sql<{bytes: Buffer}[]>`
    select substr(bytes, 1, ${length}) as bytes from upload_parts where upload_id = ${uploadId} and start = ${start}`;
  if (!part) throw noSuchUpload();
  return part.bytes;
}

/** For a file that has to be in memory all at once. */
export async function getUpload(sql: Sql, upload: UploadRef): Promise<{fileName: string; bytes: Buffer}> {
  const {fileName, size} = await describeUpload(sql, upload);
  if (size > MAX_WHOLE_FILE_BYTES) {
    const limit = megabytes(MAX_WHOLE_FILE_BYTES);
    throw new Refusal(
      'limit',
      `This file is ${megabytes(size)}, and the limit for its kind is ${limit}. Split it into parts.`,
    );
  }
  return {fileName, bytes: await firstBytes(fileInParts(size, start => uploadPart(sql, upload, start)).bytes(), size)};
}
