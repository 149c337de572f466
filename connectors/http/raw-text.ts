import {RAW_REPLY_LIMIT} from '../../zero-schema/enrich/fires/receipt.ts';
import type {HttpReply} from '../connector.ts';
import {replyText} from './decode.ts';

export type RawText = {raw: string; rawCut: boolean};

const BINARY_TYPE = /^(?:image\/(?!svg)|audio\/|video\/|font\/|application\/(?:pdf|zip|gzip|x-gzip|msword))/i;

/** Postgres refuses NUL and half of a surrogate pair in jsonb. */
export const storable = (text: string): string => text.replaceAll('\0', '').toWellFormed();

function readStart({headers, body}: HttpReply): RawText {
  const type = headers['content-type'] ?? '';
  const start = body.subarray(0, RAW_REPLY_LIMIT + 4);
  const text = replyText({headers, body: start});
  if (BINARY_TYPE.test(type) || (text.includes('\0') && !/^text\/|json|xml/i.test(type))) {
    return {
      raw: `(${body.length.toLocaleString('en-GB')} bytes of ${type.slice(0, 80) || 'data'}, not text)`,
      rawCut: false,
    };
  }
  return {raw: storable(text), rawCut: body.length > start.length};
}

/** The start of each reply. Short ones are kept whole, and the long ones share the rest of the limit equally. */
export function rawTexts(replies: (HttpReply | null)[]): RawText[] {
  const texts = replies.map(reply => (reply ? readStart(reply) : {raw: '', rawCut: false}));
  const shortestFirst = texts.toSorted((a, b) => Buffer.byteLength(a.raw) - Buffer.byteLength(b.raw));
  let room = RAW_REPLY_LIMIT;
  for (const [index, text] of shortestFirst.entries()) {
    const share = new Uint8Array(Math.floor(room / (texts.length - index)));
    const {read, written} = new TextEncoder().encodeInto(text.raw, share);
    text.rawCut ||= read < text.raw.length;
    text.raw = text.raw.slice(0, read);
    room -= written;
  }
  return texts;
}
