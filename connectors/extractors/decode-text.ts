import {isAscii} from 'node:buffer';
import chardet from 'chardet';
import iconv from 'iconv-lite';
import {Refusal} from '../../zero-schema/core/verbs/refusal.ts';

/** chardet is too slow to be shown the whole of a large file. */
const SAMPLE_BYTES = 128 * 1024;

const BYTES_BEFORE_ACCENT = 1024;

/** Plain letters say nothing, so a sample that has only those is taken from where the first accent is. */
function sampleOf(bytes: Uint8Array): Uint8Array {
  const first = isAscii(bytes) ? -1 : bytes.findIndex(byte => byte > 0x7f);
  const start = first < SAMPLE_BYTES ? 0 : first - BYTES_BEFORE_ACCENT;
  return bytes.subarray(start, start + SAMPLE_BYTES);
}

/** From this confidence the accents are valid UTF-8, which outweighs English words that look like Latin-1. */
const VALID_UTF8 = 80;

const likeliest = (guesses: readonly {name: string; confidence: number}[]): string =>
  (guesses.find(({name, confidence}) => name === 'UTF-8' && confidence >= VALID_UTF8) ?? guesses[0])?.name ?? 'UTF-8';

function known(encoding: string): string {
  if (iconv.encodingExists(encoding)) return encoding;
  throw new Refusal('invalid', `Winnow cannot read the encoding ${encoding}. Choose another.`);
}

const guessEncoding = (bytes: Uint8Array): string => likeliest(chardet.analyse(sampleOf(bytes)));

/** A file's text, in the encoding that somebody chose or else the likeliest. */
export function decodeText(bytes: Uint8Array, chosen?: string): {text: string; encoding: string} {
  const encoding = known(chosen ?? guessEncoding(bytes));
  return {text: iconv.decode(bytes, encoding), encoding};
}

type Parts = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** The encoding that `decodeText` would guess for these parts together. It reads only as far as it needs. */
export async function guessEncodingOf(parts: Parts): Promise<string> {
  const [start, accented]: [Uint8Array[], Uint8Array[]] = [[], []];
  const sizeOf = (some: Uint8Array[]): number => some.reduce((sum, {length}) => sum + length, 0);
  let justBefore: Uint8Array = new Uint8Array();
  for await (const part of parts) {
    if (accented.length > 0 || !isAscii(part)) accented.push(part);
    else if (sizeOf(start) < SAMPLE_BYTES) start.push(part);
    else justBefore = part;
    if (sizeOf(accented.slice(1)) >= SAMPLE_BYTES) break;
  }
  return guessEncoding(Buffer.concat([...start, justBefore, ...accented]));
}

const STEP_BYTES = 256 * 1024;

/** The text of a file that comes in parts, a little at a time. */
export async function* decodeParts(parts: Parts, encoding: string): AsyncGenerator<string> {
  const decoder = iconv.getDecoder(known(encoding));
  for await (const part of parts) {
    for (let start = 0; start < part.length; start += STEP_BYTES)
      yield decoder.write(Buffer.from(part.subarray(start, start + STEP_BYTES)));
  }
  yield decoder.end() ?? '';
}
