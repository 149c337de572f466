import {readFile} from 'node:fs/promises';
import {isSlight} from '../../../connectors/pages/changes/compare.ts';
import {
  type Comparison,
  compareWordings,
  readWording,
  type Wording,
} from '../../../connectors/pages/changes/read-wording.ts';
import {isWebUrl} from '../../../zero-schema/core/links/url-key.ts';

type Change = {outcome: Comparison['outcome']; reason?: string; isSlight?: boolean; added: string[]; removed: string[]};

export async function inspectChange(before: string, after: string, {url}: {url: string}): Promise<Change> {
  if (!isWebUrl(url)) throw new Error(`--url must be a full http or https address, not "${url}".`);
  const read = async (file: string): Promise<Wording> =>
    readWording(url, {ok: true, url, status: 200, headers: {}, body: await readFile(file)});
  const compared = compareWordings(await read(before), await read(after));
  if (compared.outcome === 'unreadable') return {...compared, added: [], removed: []};
  const {outcome, passages} = compared;
  return {
    outcome,
    ...(outcome === 'changed' && {isSlight: isSlight(passages)}),
    added: passages.flatMap(passage => passage.after || []),
    removed: passages.flatMap(passage => passage.before || []),
  };
}
