import {ReadableStream as NodeStream} from 'node:stream/web';

/** A file name that every system accepts, from text that a user chose. */
export const safeFileName = (name: string): string =>
  name
    .replace(/[\p{C}<>:"/\\|?*]+/gu, ' ')
    .replace(/^[\s.]+|[\s.]+$/g, '')
    .slice(0, 120)
    .toWellFormed() || 'export';

async function* bytesOf(chunks: AsyncIterable<string | Uint8Array>): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) yield typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
}

/** A chunk is asked for only when the last has been taken, so a slow reader costs no memory. */
export function download(fileName: string, contentType: string, chunks: AsyncIterable<string | Uint8Array>): Response {
  const encoded = encodeURIComponent(fileName).replace(/['()*]/g, sign => `%${sign.charCodeAt(0).toString(16)}`);
  return new Response(NodeStream.from(bytesOf(chunks)) as ReadableStream, {
    headers: {'content-type': contentType, 'content-disposition': `attachment; filename*=UTF-8''${encoded}`},
  });
}
