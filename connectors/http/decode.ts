import {MIMEType} from 'node:util';
import {decodeBuffer} from 'encoding-sniffer';
import type {HttpReply} from '../connector.ts';

/** The charset that a Content-Type header names, if it is well formed. */
function charsetOf(type: string | undefined): string | undefined {
  try {
    return new MIMEType(type ?? '').params.get('charset') ?? undefined;
  } catch {
    return undefined;
  }
}

/** A browser that meets a late declaration reads the page again, so the whole head is searched. */
const HEAD_BYTES = 65_536;

/** A reply's text, by the HTML standard. A page that declares nothing is Windows-1252; a saved file, JSON and XML are UTF-8. */
export function replyText({headers, body}: Pick<HttpReply, 'headers' | 'body'>): string {
  const undeclared = /^text\/(?:html|plain)/i.test(headers['content-type'] ?? '') ? 'windows-1252' : 'utf-8';
  return decodeBuffer(Buffer.from(body.buffer, body.byteOffset, body.length), {
    transportLayerEncodingLabel: charsetOf(headers['content-type']),
    defaultEncoding: undeclared,
    maxBytes: HEAD_BYTES,
  });
}
