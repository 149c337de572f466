import {Readable} from 'node:stream';

/** A file name that every system accepts, from text that a user chose. */
export const safeFileName = (name: string): string =>
  name
    .replace(/[\p{C}<>:"/\\|?*]+/gu, ' ')
    .replace(/^[\s.]+|[\s.]+$/g, '')
    .slice(0, 120)
    .toWellFormed() || 'export';

export function download(fileName: string, contentType: string, chunks: AsyncIterable<string | Uint8Array>): Response {
  const encoded = encodeURIComponent(fileName).replace(/['()*]/g, sign => `%${sign.charCodeAt(0).toString(16)}`);
  const body = Readable.toWeb(Readable.from(chunks, {objectMode: false})) as ReadableStream;
  return new Response(body, {
    headers: {'content-type': contentType, 'content-disposition': `attachment; filename*=UTF-8''${encoded}`},
  });
}
