import chardet from 'chardet';
import iconv from 'iconv-lite';
import {Refusal} from '../../zero-schema/core/verbs/refusal.ts';

/** chardet is too slow to be shown the whole of a large file. */
const SAMPLE_BYTES = 1024 * 1024;

/** Plain letters say nothing, so a sample that has only those is taken from where the first accent is. */
function sampleOf(bytes: Uint8Array): Uint8Array {
  const first = bytes.findIndex(byte => byte > 0x7f);
  const start = first < SAMPLE_BYTES ? 0 : first - 1024;
  return bytes.subarray(start, start + SAMPLE_BYTES);
}

/** From this confidence the accents are valid UTF-8, which outweighs English words that look like Latin-1. */
const VALID_UTF8 = 80;

const likeliest = (guesses: readonly {name: string; confidence: number}[]): string =>
  (guesses.find(({name, confidence}) => name === 'UTF-8' && confidence >= VALID_UTF8) ?? guesses[0])?.name ?? 'UTF-8';

/** A file's text, in the encoding that somebody chose or else the likeliest. */
export function decodeText(bytes: Uint8Array, chosen?: string): {text: string; encoding: string} {
  const encoding = chosen ?? likeliest(chardet.analyse(sampleOf(bytes)));
  if (!iconv.encodingExists(encoding))
    throw new Refusal('invalid', `Winnow cannot read the encoding ${encoding}. Choose another.`);
  return {text: iconv.decode(bytes, encoding), encoding};
}

/** For a file that comes in parts, once `decodeText` has settled its encoding. */
export const partDecoder = (encoding: string): {write(bytes: Buffer): string; end(): string | undefined} =>
  iconv.getDecoder(encoding);
