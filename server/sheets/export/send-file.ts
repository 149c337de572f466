import {download} from '../../core/http/download.ts';
import type {WrittenFile} from '../tables/write-table.ts';

export function sendFile({fileName, contentType, chunks, marked}: WrittenFile): Response {
  const response = download(fileName, contentType, chunks);
  response.headers.set('winnow-marked-cells', String(marked));
  return response;
}
