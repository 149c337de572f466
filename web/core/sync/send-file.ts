import {MAX_UPLOAD_BYTES, PART_BYTES} from '../../../zero-schema/core/limits.ts';
import {request} from './api.ts';

/** A route that takes files in parts, and what it calls their ids. */
type Destination = {path: string; idName: string};
type Sending = {signal?: AbortSignal; onProgress?(sentBytes: number): void};

/** Sends a file part by part, so that no request is long and the browser never holds the whole. Gives its id. */
export async function sendFile(
  {path, idName}: Destination,
  file: File,
  {signal, onProgress}: Sending,
): Promise<string> {
  let id = '';
  for (let start = 0; start === 0 || start < file.size; start += PART_BYTES) {
    const body = file.slice(start, start + PART_BYTES);
    const query = new URLSearchParams({name: file.name, [idName]: id, start: `${start}`});
    id = (await (await request(`${path}?${query}`, {method: 'POST', body, signal})).json())[idName];
    onProgress?.(start + body.size);
  }
  return id;
}

export async function uploadFile(file: File, sending: Sending = {}): Promise<string> {
  if (file.size > MAX_UPLOAD_BYTES)
    throw new Error(`${file.name} is larger than the limit of ${MAX_UPLOAD_BYTES / 2 ** 20} MB.`);
  return sendFile({path: '/uploads', idName: 'uploadId'}, file, sending);
}
