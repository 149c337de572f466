import chardet from 'chardet';
import iconv from 'iconv-lite';
import {Refusal} from '../../zero-schema/core/verbs/refusal.ts';

/** chardet is too slow to be shown the whole of a large file. */
const SAMPLE_BYTES = 1024 * 1024;

/** A file's text, in the encoding that somebody chose or else the likeliest. */
export function decodeText(bytes: Uint8Array, chosen?: string): {text: string; encoding: string} {
  const encoding: string = chosen ?? chardet.detect(bytes.subarray(0, SAMPLE_BYTES)) ?? 'UTF-8';
  if (!iconv.encodingExists(encoding))
    throw new Refusal('invalid', `Winnow cannot read the encoding ${encoding}. Choose another.`);
  return {text: iconv.decode(bytes, encoding), encoding};
}
