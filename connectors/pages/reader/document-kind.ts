import type {HttpReply} from '../../connector.ts';
/** Null for images, archives and the like. Servers often mislabel PDFs, so their signature outranks the header. */
export function kindOf({headers, body}: Pick<HttpReply, 'headers' | 'body'>): 'html' | 'pdf' | 'text' | null {
  const type = headers['content-type']?.toLowerCase() ?? '';
  const start = Buffer.from(body.subarray(0, 512)).toString('latin1').trimStart();
  if (start.startsWith('%PDF-')) return 'pdf';
  if (!type || /html/.test(type) || /^<(?:!doctype html|html)/i.test(start)) return 'html';
  if (type.includes('pdf')) return 'pdf';
  return /^text\/|[/+](?:json|xml)\b/.test(type) ? 'text' : null;
}
