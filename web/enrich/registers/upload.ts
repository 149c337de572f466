import {MAX_REGISTER_BYTES, MAX_REGISTER_FILES, PART_BYTES} from '../../../zero-schema/enrich/registers/limits.ts';
import {request} from '../../core/sync/api.ts';

/** Sends files part by part, so that no request is long and the browser never holds a whole file. */
export async function uploadFiles(
  files: readonly File[],
  signal: AbortSignal,
  onProgress: (percent: number) => void,
): Promise<string[]> {
  const total = files.reduce((sum, {size}) => sum + size, 0);
  if (files.length > MAX_REGISTER_FILES) throw new Error(`Choose at most ${MAX_REGISTER_FILES} files.`);
  if (total > MAX_REGISTER_BYTES) throw new Error(`A register can be at most ${MAX_REGISTER_BYTES / 2 ** 30} GB.`);
  const fileIds: string[] = [];
  let sent = 0;
  for (const file of files) {
    let fileId = '';
    for (let start = 0; start === 0 || start < file.size; start += PART_BYTES) {
      const body = file.slice(start, start + PART_BYTES);
      const query = new URLSearchParams({name: file.name, fileId, start: `${start}`});
      ({fileId} = await (await request(`/register-files?${query}`, {method: 'POST', body, signal})).json());
      sent += body.size;
      onProgress(Math.floor((100 * sent) / total));
    }
    fileIds.push(fileId);
  }
  return fileIds;
}
