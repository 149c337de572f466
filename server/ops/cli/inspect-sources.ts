import {readFile} from 'node:fs/promises';
import chardet from 'chardet';
import iconv from 'iconv-lite';
import {readSourceList} from '../../../connectors/extractors/source-lists/read-source-list.ts';
import type {SourceList} from '../../../connectors/extractors/source-lists/source-list.ts';

export async function inspectSources(file: string): Promise<SourceList> {
  const bytes = await readFile(file);
  return readSourceList(iconv.decode(bytes, chardet.detect(bytes) ?? 'utf-8'));
}
