import {readFile} from 'node:fs/promises';
import {decodeText} from '../../../connectors/extractors/decode-text.ts';
import {readSourceList} from '../../../connectors/extractors/source-lists/read-source-list.ts';
import type {SourceList} from '../../../connectors/extractors/source-lists/source-list.ts';

export async function inspectSources(file: string, {encoding}: {encoding?: string} = {}): Promise<SourceList> {
  const bytes = await readFile(file);
  return readSourceList(decodeText(bytes, encoding).text);
}
