import {randomId} from '../../../zero-schema/core/ids.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {MAX_REGISTER_BYTES} from '../../../zero-schema/enrich/registers/limits.ts';
import type {Sql} from '../../core/database/sql.ts';

export type RegisterFile = {id: string; name: string; size: number};

const SLICE_BYTES = 1024 * 1024;

const noSuchFile = (): Refusal =>
  new Refusal('not-found', 'There is no such file. Files are kept for a day, so choose it again.');

export const tooLarge = (): Refusal =>
  new Refusal('limit', `A register can be at most ${MAX_REGISTER_BYTES / 1024 ** 3} GB. Load a part of it.`);

export async function getFile(sql: Sql, workspaceId: string, fileId: string): Promise<RegisterFile> {
  const [file] = await sql<RegisterFile[]>`
    select file_id as id, file_name as name, (start + length(bytes))::float8 as size from register_file_parts
    where file_id = ${fileId} and workspace_id = ${workspaceId} order by start desc limit 1`;
  if (!file) throw noSuchFile();
  return file;
}

export const newFile = (name: string): RegisterFile => ({
  id: randomId(),
  name: name.replaceAll('\0', '').slice(0, 200).toWellFormed() || 'register',
  size: 0,
});

/** Adds bytes to the end of a file, and gives the file as it then is. */
export async function appendTo(
  sql: Sql,
  workspaceId: string,
  file: RegisterFile,
  bytes: Uint8Array,
): Promise<RegisterFile> {
  if (bytes.length === 0) throw new Refusal('invalid', `${file.name} is empty.`);
  if (file.size + bytes.length > MAX_REGISTER_BYTES) throw tooLarge();
  for (let start = 0; start < bytes.length; start += SLICE_BYTES) {
    await sql`
      insert into register_file_parts (file_id, workspace_id, file_name, start, bytes)
      values (${file.id}, ${workspaceId}, ${file.name}, ${file.size + start}, ${bytes.subarray(start, start + SLICE_BYTES)})`;
  }
  return {...file, size: file.size + bytes.length};
}

export async function storeFile(
  sql: Sql,
  workspaceId: string,
  name: string,
  parts: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
): Promise<string> {
  let file = newFile(name);
  for await (const part of parts) file = await appendTo(sql, workspaceId, file, part);
  if (file.size === 0) throw new Refusal('invalid', `${name} is empty.`);
  return file.id;
}

export async function* fileBytes(sql: Sql, {id, size}: RegisterFile): AsyncGenerator<Buffer> {
  for (let start = 0; start < size; ) {
    const [part] = await sql<{bytes: Buffer}[]>`
      select bytes from register_file_parts where file_id = ${id} and start = ${start}`;
    if (!part) throw noSuchFile();
    start += part.bytes.length;
    yield part.bytes;
  }
}
