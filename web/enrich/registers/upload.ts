import {MAX_REGISTER_BYTES, MAX_REGISTER_FILES} from '../../../zero-schema/enrich/registers/limits.ts';
import {sendFile} from '../../core/sync/send-file.ts';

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
    const report = (bytes: number): void => onProgress(Math.floor((100 * (sent + bytes)) / total));
    fileIds.push(await sendFile({path: '/register-files', idName: 'fileId'}, file, {signal, onProgress: report}));
    sent += file.size;
  }
  return fileIds;
}
